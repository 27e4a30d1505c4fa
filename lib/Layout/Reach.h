// The functions whose optimisation bears on some coroutines.
#ifndef AWAITLENS_LAYOUT_REACH_H
#define AWAITLENS_LAYOUT_REACH_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SetVector.h"
#include <string>

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace awaitlens {

using FunctionSet = llvm::SetVector<const llvm::Function *>;

/// Those that Caller calls directly, and that have a body.
void addCallees(const llvm::Function &Caller, FunctionSet &Found);

struct Reach {
  /// What can change their frames, but for large functions that are only ever
  /// called through a pointer, if those would add much.
  FunctionSet Frames;
  /// Also what decides whether a call of one of them allocates.
  FunctionSet Launches;
};

/// Wanted holds the coroutines' symbols.
Reach findReach(const llvm::Module &Code, llvm::ArrayRef<std::string> Wanted);

} // namespace awaitlens

#endif
