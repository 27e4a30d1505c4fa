// Joins the facts of all units, and runs the lifetime rules across them.
#ifndef AWAITLENS_LINK_LINK_H
#define AWAITLENS_LINK_LINK_H

#include "Model/Result.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace awaitlens {

struct LinkOutcome {
  /// Those that may depend on more than one unit.
  std::vector<Finding> Findings;
  std::vector<UncheckedFunction> Unchecked;
};

/// Such a unit cannot be linked.
bool hasOutdatedFacts(const Unit &Saved);

/// Fails on damaged facts, and leaves out the outdated ones. Known is what the
/// units found by themselves.
llvm::Expected<LinkOutcome> linkUnits(const std::vector<Unit> &Units,
                                      llvm::ArrayRef<Finding> Known = {});

} // namespace awaitlens

#endif
