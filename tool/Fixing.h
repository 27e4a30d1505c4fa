// The fixes of a run's findings, tried on the whole project.
#ifndef AWAITLENS_TOOL_FIXING_H
#define AWAITLENS_TOOL_FIXING_H

#include "Input.h"

namespace awaitlens {

/// Gives each finding of the document its fix, if one works.
void offerFixes(Analysis &Done);

/// Edits the sources, and takes the findings that are then gone from the
/// document. Gives their number.
llvm::Expected<size_t> fixSources(Analysis &Done);

} // namespace awaitlens

#endif
