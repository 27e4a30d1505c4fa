// INPUT: from a command line to the result that a command presents.
#ifndef AWAITLENS_TOOL_INPUT_H
#define AWAITLENS_TOOL_INPUT_H

#include "Driver/Finish.h"
#include "Driver/Output.h"
#include "InputOptions.h"

namespace awaitlens {

enum class Wanted {
  Frames,
  /// Frames are computed only if a limit on their size is set.
  Findings
};

struct Analysis {
  /// Absolute. The document's paths are relative to it.
  std::string Root;
  Result Document;
  FindingCounts Hidden;
  /// What was analysed, and how. Empty for saved results.
  std::vector<PlannedUnit> Units;
  WorkerLimits Limits;

  /// Failure if a unit failed.
  ExitStatus status(ExitStatus Otherwise = ExitStatus::Done) const;
};

/// Analyses Paths, or reads --from. Notes and the errors of failed units are
/// printed.
llvm::Expected<Analysis> analyseInput(const Arguments &Given,
                                      llvm::ArrayRef<std::string> Paths,
                                      Wanted What = Wanted::Frames);

/// Merges saved results, of which no shard may be missing.
llvm::Expected<Analysis> mergeSaved(const Arguments &Given,
                                    llvm::ArrayRef<std::string> Paths);

/// For a comparison, in which a missing unit would hide growth.
llvm::Expected<Result> readWholeResult(const std::string &File);

/// Whether a gate may judge sizes that are not the build's, for these causes.
/// If not, it says why.
bool acceptsSubstitutes(const Arguments &Given,
                        const std::set<std::string> &Causes);

/// Writes a command's output where -o says, and gives Status if it could.
llvm::Expected<ExitStatus> deliver(const Arguments &Given, ExitStatus Status,
                                   Writer Write);

} // namespace awaitlens

#endif
