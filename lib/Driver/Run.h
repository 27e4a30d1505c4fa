// Analysing a plan's units: from the cache where possible, else in children.
#ifndef AWAITLENS_DRIVER_RUN_H
#define AWAITLENS_DRIVER_RUN_H

#include "Driver/Plan.h"
#include "Driver/Workers.h"
#include "Model/Result.h"
#include <functional>
#include <set>

namespace awaitlens {

class RunMemory;

struct RunOptions {
  WorkerLimits Limits;
  /// Empty for no cache.
  std::string CacheFolder;
  uint64_t CacheBytes = uint64_t{1} << 30;
  /// Files that the command will overwrite, as real paths.
  std::vector<std::string> Outputs;
  /// Called before the first analysis and after each, with how many are done.
  llvm::function_ref<void(size_t Done, size_t Total)> Progress;
  /// Read in place of the disk. The cache still answers for the units that look
  /// at none of them.
  SourceTexts Edits;
  /// False for edits that will not come again, as while somebody types.
  bool CachesEdits = true;
  /// When set, it is asked before the cache, and is told each result.
  std::shared_ptr<RunMemory> Memory;
  /// When set, a unit that it refuses is left out if it would need analysing.
  std::function<bool(size_t Index)> MayAnalyse;
  /// The names of the units that are open in an editor.
  std::set<std::string> InWork;
  /// How often the command expects to parse each unit.
  unsigned Parses = 1;
};

struct RunOutcome {
  /// Merged, and not yet finished.
  Result Document;
  /// For each of the project's files: the units that read it.
  std::map<std::string, std::vector<size_t>> Readers;
  size_t CacheHits = 0;
  /// The analyses that began with a preamble.
  size_t PreambleUses = 0;
  size_t PreamblesBuilt = 0;
  /// The units that RunOptions::MayAnalyse refused.
  std::set<size_t> Postponed;
  /// Why the cache could not be written.
  std::optional<std::string> CacheError;
  /// One of the outputs that a unit has read.
  std::optional<std::string> OutputThatWasRead;
};

/// Every unit that is not postponed is in the result, failed if it could not be
/// analysed.
RunOutcome runUnits(llvm::ArrayRef<PlannedUnit> Units,
                    const RunOptions &Options);

/// Builds the preambles that runUnits would, if the units needed analysing.
void preparePreambles(llvm::ArrayRef<PlannedUnit> Units,
                      const RunOptions &Options);

} // namespace awaitlens

#endif
