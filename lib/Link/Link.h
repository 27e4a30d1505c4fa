// Joins the facts of all units, and runs the lifetime rules across them.
#ifndef AWAITLENS_LINK_LINK_H
#define AWAITLENS_LINK_LINK_H

#include "Model/Result.h"
#include "llvm/Support/Error.h"

namespace awaitlens {

/// The findings that may depend on more than one unit. Fails on damaged facts.
llvm::Expected<std::vector<Finding>> linkUnits(const std::vector<Unit> &Units);

} // namespace awaitlens

#endif
