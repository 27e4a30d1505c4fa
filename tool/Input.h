// INPUT: from a command line to the result that a command presents.
#ifndef AWAITLENS_TOOL_INPUT_H
#define AWAITLENS_TOOL_INPUT_H

#include "Driver/FinishedRun.h"
#include "Driver/Git.h"
#include "Driver/Output.h"
#include "InputOptions.h"

namespace awaitlens {

enum class Wanted {
  Frames,
  /// Frames, and the units will be parsed again with edits.
  Trials,
  /// Frames are computed only if a limit on their size is set.
  Findings,
  /// Only what is inferred of the types and functions that the first operand
  /// matches, in the units' notes.
  Models
};

struct Analysis : FinishedRun {
  /// Under --since.
  std::optional<Changes> Since;
  /// Some units are from an earlier analysis, and were not linked.
  bool IsUnlinked = false;

  /// Failure if a unit failed, or was not linked.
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
