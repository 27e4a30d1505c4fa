// A run's result, with what it takes to analyse its units again.
#ifndef AWAITLENS_DRIVER_FINISHEDRUN_H
#define AWAITLENS_DRIVER_FINISHEDRUN_H

#include "Driver/Finish.h"
#include "Driver/Run.h"

namespace awaitlens {

struct FinishedRun {
  /// Absolute. The document's paths are relative to it.
  std::string Root;
  Result Document;
  FindingCounts Hidden;
  /// What was analysed, and how. Empty for saved results.
  std::vector<PlannedUnit> Units;
  RunOptions Running;
  /// As RunOutcome::Readers.
  std::map<std::string, std::vector<size_t>> Readers;
  /// The findings before any was left out.
  std::vector<Finding> Unselected;
  /// No unit of the database was left out.
  bool IsWholeProject = false;

  bool hasFailedUnit() const {
    return llvm::is_contained(
        llvm::map_range(Document.Units, std::mem_fn(&Unit::Status)),
        UnitStatus::Failed);
  }
};

} // namespace awaitlens

#endif
