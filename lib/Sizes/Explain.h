// Adds to a result the facts that follow from the rest, so that no view has to
// derive them.
#ifndef AWAITLENS_SIZES_EXPLAIN_H
#define AWAITLENS_SIZES_EXPLAIN_H

#include "Model/Result.h"

namespace awaitlens {

/// The holdings and causes of each frame, and their summary. It needs only what
/// every release has stored, and a second call changes nothing.
void explainFrames(Result &Analysed);

/// Sets Finding::Concerns where it is absent.
void placeFindings(Result &Analysed);

} // namespace awaitlens

#endif
