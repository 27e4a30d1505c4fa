// The coroutines in a process's code, and what the analysis knows of each.
#ifndef AWAITLENS_INSPECT_CODE_H
#define AWAITLENS_INSPECT_CODE_H

#include "Inspect/Modules.h"
#include "Model/Result.h"

namespace awaitlens::inspect {

/// One compiled copy of a coroutine. Its frames begin with Resume, or null when
/// they are finished, and then Destroy, or Cleanup when they are elided.
struct CoroutineCode {
  std::string Symbol;
  const Module *Home = nullptr;
  FrameSource Compiler = FrameSource::Clang;
  uint64_t Resume = 0;
  uint64_t Destroy = 0;
  uint64_t Cleanup = 0;
  /// The function that makes the frame. Empty if it was always inlined.
  Range Ramp;
  /// The others, which run on a frame that exists.
  std::vector<Range> Parts;
  /// The linker merged Destroy with that of a coroutine from another place, or
  /// Resume too. Then their finished frames look alike, or all do.
  bool SharesDestroy = false;
  bool IsFolded = false;

  /// Null if the analysis lacks it. It has a real frame.
  const Coroutine *Analysed = nullptr;
  bool IsOptimised = true;
  /// Offsets in the frame. Without Analysed, Promise is a guess.
  Range Promise;
  Range Index;
  /// For each value of the index. It has several if the compiler merged them,
  /// or their order is not known.
  std::map<uint64_t, std::vector<StateId>> States;

  llvm::ArrayRef<StateId> statesAt(uint64_t Value) const;
};

struct ProgramCode {
  std::vector<Module> Modules;
  std::vector<CoroutineCode> Coroutines;
  /// The global operator new may do more than call malloc.
  bool MayReplaceNew = false;
};

llvm::Expected<ProgramCode> findCode(std::vector<Module> Modules,
                                     const Result &Analysed,
                                     std::vector<std::string> &Notes);

/// "server does not match the analysis: ..."
llvm::Error doesNotMatch(const CoroutineCode &Code, const llvm::Twine &Why);

} // namespace awaitlens::inspect

#endif
