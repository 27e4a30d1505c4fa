// Adds up the waste of many frames, and says what helps.
#ifndef AWAITLENS_SIZES_WASTESUMMARY_H
#define AWAITLENS_SIZES_WASTESUMMARY_H

#include "Model/Result.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace awaitlens {

/// Of the coroutines that Counts, whose causes have been found.
WasteSummary summariseWaste(const std::vector<Coroutine> &All,
                            llvm::function_ref<bool(const Coroutine &)> Counts);

struct CauseWords {
  /// Such as "dead but in scope".
  const char *Title;
  const char *Help;
};
CauseWords wordsFor(StoreCause Cause);

} // namespace awaitlens

#endif
