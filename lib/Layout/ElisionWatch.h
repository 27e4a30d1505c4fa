// Notices when a pass places a callee's frame in its caller.
#ifndef AWAITLENS_LAYOUT_ELISIONWATCH_H
#define AWAITLENS_LAYOUT_ELISIONWATCH_H

#include "Layout/Tags.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/IR/ValueHandle.h"

namespace awaitlens {

class ElisionWatch {
public:
  explicit ElisionWatch(const FunctionIndex &Functions)
      : Functions(Functions) {}

  /// Before CoroElide, which works on the coroutines inlined into Caller.
  void watchInlinedRamps(llvm::Function &Caller);
  /// Before CoroAnnotationElide, which works on the calls of Callee.
  void watchElidableCalls(llvm::Function &Callee);
  /// After either: appends the elisions and refusals, and tags the storage.
  void collect(ObservedUnit &Seen);

private:
  struct Candidate {
    Elision Described;
    llvm::Function *Caller;
    /// Either elision removes this instruction.
    llvm::WeakVH Start;
    /// For an inlined ramp: what replaces it.
    llvm::WeakTrackingVH Frame;
    /// Why, should it be refused. Absent when the pass does not consider it.
    std::optional<Obstacle> Cause;
  };

  Elision describe(llvm::StringRef Callee, const llvm::DILocation *Call) const;

  const FunctionIndex &Functions;
  std::vector<Candidate> Candidates;
  /// The callers' objects that the pass did not create.
  llvm::DenseSet<const llvm::Value *> OldObjects;
};

} // namespace awaitlens

#endif
