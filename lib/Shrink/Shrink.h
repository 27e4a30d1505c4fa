// Measures edits for a whole project, each unit in a process of its own.
#ifndef AWAITLENS_SHRINK_SHRINK_H
#define AWAITLENS_SHRINK_SHRINK_H

#include "Driver/Run.h"
#include "Shrink/ShrinkPlan.h"

namespace awaitlens {

/// A unit with waste is parsed as it is, and mostly at least once with edits.
inline constexpr unsigned ParsesForTrials = 2;

struct ShrinkRequest {
  /// Absolute. The coroutines' paths are relative to it.
  std::string Root;
  std::vector<const Coroutine *> Coroutines;
  /// Those that the coroutines name are compiled again.
  llvm::ArrayRef<PlannedUnit> Units;
  /// For each of the project's files: the units that read it.
  const std::map<std::string, std::vector<size_t>> *Readers = nullptr;
  /// Every unit of the project is among Units, and was analysed.
  bool IsWholeProject = false;
  RunOptions Running;
  llvm::function_ref<void(size_t Done, size_t Total)> Progress;
};

/// The plan's units are those that were compiled again. No two of its edits
/// overlap. A unit that is cut short fails, and its frames have what was
/// measured until then.
llvm::Expected<ShrinkPlan> planShrinking(const ShrinkRequest &Request);

} // namespace awaitlens

#endif
