// The rule frame-too-large.
#ifndef AWAITLENS_SIZES_BUDGETS_H
#define AWAITLENS_SIZES_BUDGETS_H

#include "Model/Result.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <set>

namespace awaitlens {

using LimitFinder =
    llvm::function_ref<std::optional<uint64_t>(const Coroutine &)>;

/// Sets each coroutine's Budget, and replaces the frame-too-large findings of
/// Analysed with those for the new budgets. A coroutine for which LimitFor has
/// no limit keeps the budget that a saved result gave it. The findings are
/// appended, without fingerprints; one about an estimate is strict.
void applyBudgets(Result &Analysed, LimitFinder LimitFor);

/// Subject has a frame and a budget.
Finding describeOverBudget(const Coroutine &Subject);

/// Each Toolchain::Substitute among the units that laid out one of Judged.
std::set<std::string> whySubstituted(llvm::ArrayRef<Unit> Units,
                                     llvm::ArrayRef<const Coroutine *> Judged);

} // namespace awaitlens

#endif
