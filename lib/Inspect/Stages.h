// What follows the scan, in this order. None of it reads the target.
#ifndef AWAITLENS_INSPECT_STAGES_H
#define AWAITLENS_INSPECT_STAGES_H

#include "Inspect/Inspect.h"
#include "Inspect/Scan.h"

namespace awaitlens::inspect {

/// Fails if a coroutine that has frames was built otherwise than analysed.
llvm::Error verifyCode(const Frames &Found, const InspectOptions &Options,
                       std::vector<std::string> &Notes);

/// Sets IsFreed by the allocators' records and the layouts, and sets Host.
llvm::Error dropFreed(ScannedMemory &Scanned);

/// Sets IsRunning, by unwinding the threads' stacks.
void findRunning(ScannedMemory &Scanned, std::vector<std::string> &Notes);

/// Sets IsReached. Gives how many uncertain frames it dropped as unreached.
uint64_t followPointers(ScannedMemory &Scanned);

/// Sets Parent. No chain of parents is a cycle.
void findParents(Frames &Found);

/// Fills the totals, the coroutines, the stacks and the leaks.
void countFrames(const Frames &Found, bool ListsFrames, Snapshot &Out);

/// Where each variable is, if the frame waits in one of States.
std::vector<FrameVariable> variablesAt(const CoroutineCode &Code,
                                       llvm::ArrayRef<StateId> States);

} // namespace awaitlens::inspect

#endif
