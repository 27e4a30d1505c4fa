// Joins the facts of all units, and runs the lifetime rules across them.
#ifndef AWAITLENS_LINK_LINK_H
#define AWAITLENS_LINK_LINK_H

#include "Model/Result.h"
#include "llvm/Support/Error.h"

namespace awaitlens {

struct LinkOutcome {
  /// Those that may depend on more than one unit.
  std::vector<Finding> Findings;
  std::vector<UncheckedFunction> Unchecked;
};

/// Fails on damaged facts.
llvm::Expected<LinkOutcome> linkUnits(const std::vector<Unit> &Units);

} // namespace awaitlens

#endif
