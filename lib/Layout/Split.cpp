#include "Layout/Split.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Coroutines/CoroInstr.h"

using namespace llvm;

namespace awaitlens {

Split::Split(Function &Coroutine, const FunctionIndex &Functions)
    : Ramp(&Coroutine), Before(takeSnapshot(Coroutine, Functions)),
      Fields(Coroutine.getDataLayout().getPointerSize()) {
  for (Instruction &Each : instructions(Coroutine)) {
    if (isa<CoroSizeInst>(Each))
      AllocatedSize = &Each;
    auto *Begin = dyn_cast<CoroBeginInst>(&Each);
    auto *Id = Begin ? dyn_cast<CoroIdInst>(Begin->getId()) : nullptr;
    // The others belong to coroutines that were inlined here.
    if (!Id || !Id->getInfo().isPreSplit())
      continue;
    FramePointer = Begin;
    if (AllocaInst *Promise = Id->getPromise())
      PromiseOffset =
          Fields
              .addPromise(*Promise->getAllocationSize(Ramp->getDataLayout()),
                          Promise->getAlign().value(),
                          holdsPointer(*Promise->getAllocatedType()))
              .Offset;
  }
}

std::vector<Function *> Split::parts() const {
  std::vector<Function *> Parts = {Ramp};
  for (StringRef Suffix : {".resume", ".destroy", ".cleanup", ".noalloc"})
    if (Function *Part =
            Ramp->getParent()->getFunction((Ramp->getName() + Suffix).str()))
      Parts.push_back(Part);
  return Parts;
}

void Split::readFields(ArrayRef<Function *> Parts) {
  const DataLayout &Sizes = Ramp->getDataLayout();
  DenseSet<std::pair<unsigned, uint64_t>> Placed;
  for (Function *Part : Parts)
    for (Instruction &Each : instructions(*Part)) {
      auto *Address = dyn_cast<GetElementPtrInst>(&Each);
      std::optional<SlotKind> Kind =
          Address ? kindOfAddress(Address->getName()) : std::nullopt;
      APInt Bytes(Sizes.getIndexSizeInBits(0), 0);
      if (!Kind || !Address->accumulateConstantOffset(Sizes, Bytes))
        continue;
      uint64_t Offset = Bytes.getZExtValue();
      if (Kind == SlotKind::Index) {
        for (User *Access : Address->users())
          Fields.add(Offset, Sizes.getTypeAllocSize(getLoadStoreType(Access)),
                     SlotKind::Index);
      } else if (auto Number = numberInName(TagKind::Value, Each.getName());
                 Number && Offset != PromiseOffset &&
                 Before.Nodes[*Number].Size &&
                 Placed.insert({*Number, Offset}).second) {
        Fields.add(Offset, Before.Nodes[*Number].Size, SlotKind::Data)
            .Values.push_back(Before.describe(*Number));
      }
    }
}

std::vector<Landing> Split::landings() const {
  std::vector<Landing> Found;
  for (const BasicBlock &Block : *Ramp)
    if (std::optional<uint64_t> Index = resumeIndexOfBlock(Block.getName()))
      Found.push_back({*Index, pointOf(Block.getTerminator()->getDebugLoc())});
  return Found;
}

std::optional<ObservedFrame> Split::finish() {
  std::vector<Function *> Parts = parts();
  // With no suspension left, the pass puts the frame on the stack.
  ObservedFrame Frame{.Allocated = Parts.size() > 1,
                      .Suspensions = Before.Suspensions};
  if (Frame.Allocated) {
    const auto *Asked = dyn_cast_or_null<ConstantInt>(AllocatedSize);
    Frame.Size = Asked ? Asked->getZExtValue()
                       : Parts[1]->getParamDereferenceableBytes(0);
    Frame.Align = Parts[1]->getParamAlign(0).valueOrOne().value();
  } else if (auto *OnStack = dyn_cast_or_null<AllocaInst>(FramePointer)) {
    Frame.Size = *OnStack->getAllocationSize(Ramp->getDataLayout());
    Frame.Align = OnStack->getAlign().value();
  } else {
    return std::nullopt;
  }
  readFields(Parts);
  [[maybe_unused]] bool Fits = Fields.moveInto(Frame);
  assert(Fits && "the fields lie side by side in the frame");
  assignResumeIndices(Frame.Suspensions, landings());
  for (Function *Part : Parts)
    restoreNames(*Part);
  return Frame;
}

} // namespace awaitlens
