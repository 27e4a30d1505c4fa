// The coroutines that a process has now.
//
//   Target    a process or a core      Scan       frames, pointers and stacks,
//   Modules   its files and symbols               read once while it is still
//   Code      each coroutine's parts,  Heap       which memory is freed
//             joined with the analysis Stages.h   from those to a Snapshot
#ifndef AWAITLENS_INSPECT_INSPECT_H
#define AWAITLENS_INSPECT_INSPECT_H

#include "Inspect/Snapshot.h"
#include "Model/Result.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace awaitlens::inspect {

struct InspectOptions {
  /// Exactly one of these two.
  std::optional<unsigned> Pid;
  std::string Core;
  /// If not empty, it is read in place of the program's own file.
  std::string Program;
  /// Where the analysed sources are, if they should be checked for edits.
  std::optional<std::string> SourceRoot;
  bool ListsFrames = false;
};

/// Analyse is called only once the target has proved readable, and before it is
/// paused. It may set Options.SourceRoot.
llvm::Expected<Snapshot>
takeSnapshot(const InspectOptions &Options,
             llvm::function_ref<llvm::Expected<Result>()> Analyse);

} // namespace awaitlens::inspect

#endif
