// Running jobs in child processes, so that none can take the run down.
#ifndef AWAITLENS_DRIVER_WORKERS_H
#define AWAITLENS_DRIVER_WORKERS_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include <optional>

namespace awaitlens {

struct WorkerLimits {
  /// The children at one time.
  unsigned Jobs = 1;
  /// Of the clock, for each child.
  std::optional<double> Seconds;
  /// Resident, for each child.
  std::optional<uint64_t> MemoryBytes;
  /// After an interrupt, Done is told so for each job that is left, and the
  /// caller goes on.
  bool OutlivesInterrupt = false;
};

/// Calls Work(0) to Work(Count - 1), each in a forked child, and gives Done
/// what each returned, or why it did not, in the order in which they end.
///
/// The caller has no other thread. On an interrupt the children are killed and
/// then the signal takes its course.
void runInChildren(
    size_t Count, const WorkerLimits &Limits,
    llvm::function_ref<std::string(size_t)> Work,
    llvm::function_ref<void(size_t, llvm::Expected<std::string>)> Done);

} // namespace awaitlens

#endif
