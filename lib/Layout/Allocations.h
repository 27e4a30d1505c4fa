// Says which calls are elided, and why the others allocate.
#ifndef AWAITLENS_LAYOUT_ALLOCATIONS_H
#define AWAITLENS_LAYOUT_ALLOCATIONS_H

#include "Layout/Observed.h"
#include "Model/Coroutine.h"
#include "llvm/ADT/ArrayRef.h"

namespace awaitlens {

/// The one of Calls that starts Callee at Site, or null.
CoroutineCall *callAt(llvm::ArrayRef<CoroutineCall *> Calls,
                      const std::string &Callee, const ObservedCall &Site);

void markElidedLaunches(std::vector<Launch> &Launches,
                        const ObservedUnit &Seen);

/// Completes the obstacles of a unit's calls, whose elisions are marked.
void explainAllocations(llvm::ArrayRef<CoroutineCall *> Calls,
                        const ObservedUnit &Seen);
/// For a compiler that elides nothing.
void explainAllocations(llvm::ArrayRef<CoroutineCall *> Calls, Obstacle Cause);

} // namespace awaitlens

#endif
