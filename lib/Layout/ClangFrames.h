// From what the optimiser was seen to do to frames with source names.
#ifndef AWAITLENS_LAYOUT_CLANGFRAMES_H
#define AWAITLENS_LAYOUT_CLANGFRAMES_H

#include "Layout/FunctionSyntax.h"
#include "Model/Coroutine.h"

namespace awaitlens {

/// Sets Owner's layout, appends the variables that only the frame shows, and
/// marks the elided calls. False, with nothing changed, if no frame was seen.
bool attachClangFrame(Coroutine &Owner, const ObservedUnit &Seen,
                      const SyntaxLookup &SourceOf, bool Optimised);

} // namespace awaitlens

#endif
