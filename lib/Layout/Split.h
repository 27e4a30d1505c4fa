// Reads one coroutine's frame from what LLVM's CoroSplit pass does to it.
#ifndef AWAITLENS_LAYOUT_SPLIT_H
#define AWAITLENS_LAYOUT_SPLIT_H

#include "Layout/Snapshot.h"
#include "llvm/IR/ValueHandle.h"

namespace llvm {
class StructType;
} // namespace llvm

namespace awaitlens {

class Split {
public:
  /// To be called just before the pass.
  Split(llvm::Function &Coroutine, const FunctionIndex &Functions);

  /// To be called just after it. Empty if the pass built no frame.
  std::optional<ObservedFrame> finish() const;
  /// The ramp and the functions that the pass made from it.
  std::vector<llvm::Function *> parts() const;

private:
  std::vector<ObservedField> readFields(llvm::StructType &FrameType) const;

  llvm::Function *Ramp;
  Snapshot Before;
  llvm::WeakTrackingVH FramePointer;
  std::optional<uint64_t> PromiseOffset;
};

} // namespace awaitlens

#endif
