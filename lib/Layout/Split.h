// Reads one coroutine's frame from what LLVM's CoroSplit pass does to it.
#ifndef AWAITLENS_LAYOUT_SPLIT_H
#define AWAITLENS_LAYOUT_SPLIT_H

#include "Layout/Fields.h"
#include "Layout/TakeSnapshot.h"
#include "llvm/IR/ValueHandle.h"

namespace awaitlens {

class Split {
public:
  /// To be called just before the pass.
  Split(llvm::Function &Coroutine, const FunctionIndex &Functions);

  /// To be called once, just after it. Empty if the pass built no frame.
  std::optional<ObservedFrame> finish();
  /// The ramp and the functions that the pass made from it.
  std::vector<llvm::Function *> parts() const;

private:
  void readFields(llvm::ArrayRef<llvm::Function *> Parts);
  std::vector<Landing> landings() const;

  llvm::Function *Ramp;
  Snapshot Before;
  FieldTable Fields;
  /// Each follows its intrinsic to what the pass puts in its place.
  llvm::WeakTrackingVH FramePointer, AllocatedSize;
  std::optional<uint64_t> PromiseOffset;
};

} // namespace awaitlens

#endif
