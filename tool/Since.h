// --since: a command's result against that of a git revision.
#ifndef AWAITLENS_TOOL_SINCE_H
#define AWAITLENS_TOOL_SINCE_H

#include "Driver/Earlier.h"
#include "Input.h"

namespace awaitlens {

/// Fails on an option with which the two sides could not be compared.
llvm::Error checkFitsSince(const Arguments &Given);

/// Done was analysed under --since. What could not be had is printed.
llvm::Expected<EarlierRun> analyseRevision(const Arguments &Given,
                                           const Analysis &Done);

} // namespace awaitlens

#endif
