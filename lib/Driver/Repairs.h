// The fixes of a run's findings, tried on the whole project.
#ifndef AWAITLENS_DRIVER_REPAIRS_H
#define AWAITLENS_DRIVER_REPAIRS_H

#include "Driver/FinishedRun.h"

namespace awaitlens {

/// Gives each finding of the document its fix, if one works.
void offerFixes(FinishedRun &Done);

/// Edits the sources, and takes the findings that are then gone from the
/// document. Gives their number.
llvm::Expected<size_t> fixSources(FinishedRun &Done);

} // namespace awaitlens

#endif
