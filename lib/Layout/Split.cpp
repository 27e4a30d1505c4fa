#include "Layout/Split.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Coroutines/CoroInstr.h"

using namespace llvm;

namespace awaitlens {
namespace {

/// For each field, the numbers of the values that the code keeps there.
std::vector<SmallSetVector<unsigned, 2>>
valuesByField(const StructType &FrameType, ArrayRef<Function *> Parts) {
  std::vector<SmallSetVector<unsigned, 2>> Values(FrameType.getNumElements());
  for (Function *Part : Parts)
    for (Instruction &Each : instructions(*Part)) {
      auto *Address = dyn_cast<GetElementPtrInst>(&Each);
      if (!Address || Address->getSourceElementType() != &FrameType ||
          Address->getNumIndices() < 2)
        continue;
      if (auto Number = numberInName(TagKind::Value, Address->getName()))
        Values[cast<ConstantInt>(Address->getOperand(2))->getZExtValue()]
            .insert(*Number);
    }
  return Values;
}

/// The pass spells out some padding as byte arrays, which no code refers to.
bool mayBePadding(const Type &Field, const ObservedField &Placed) {
  return Field.isArrayTy() && Field.getArrayElementType()->isIntegerTy(8) &&
         Placed.Size < MinAlign(Placed.Offset + Placed.Size, 0);
}

/// With no suspension to number, the pass makes the index as wide as it can.
bool mayBeIndex(const Type &Field, bool Suspends) {
  return Suspends ? Field.isIntegerTy() && Field.getIntegerBitWidth() < 32
                  : Field.isIntegerTy(64);
}

} // namespace

Split::Split(Function &Coroutine, const FunctionIndex &Functions)
    : Ramp(&Coroutine), Before(Coroutine, Functions) {
  for (Instruction &Each : instructions(Coroutine)) {
    auto *Begin = dyn_cast<CoroBeginInst>(&Each);
    auto *Id = Begin ? dyn_cast<CoroIdInst>(Begin->getId()) : nullptr;
    // The others belong to coroutines that were inlined here.
    if (!Id || !Id->getInfo().isPreSplit())
      continue;
    FramePointer = Begin;
    if (AllocaInst *Promise = Id->getPromise())
      PromiseOffset =
          alignTo(uint64_t(2) * Coroutine.getDataLayout().getPointerSize(),
                  Promise->getAlign());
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

std::vector<ObservedField> Split::readFields(StructType &FrameType) const {
  const DataLayout &Sizes = Ramp->getDataLayout();
  std::vector<Function *> Parts = parts();
  auto Values = valuesByField(FrameType, Parts);
  std::vector<ObservedField> Fields;
  bool HasIndex = false;
  for (auto [Number, Type] : enumerate(FrameType.elements())) {
    ObservedField Field;
    Field.Offset = Sizes.getStructLayout(&FrameType)->getElementOffset(Number);
    Field.Size = Sizes.getTypeAllocSize(Type);
    Field.HoldsPointer = holdsPointer(*Type);
    if (Number < 2)
      Field.Kind = Number == 0 ? SlotKind::ResumeFn : SlotKind::DestroyFn;
    else if (Field.Offset == PromiseOffset)
      Field.Kind = SlotKind::Promise;
    else if (!Values[Number].empty())
      for (unsigned Value : Values[Number])
        Field.Values.push_back(Before.describe(Value));
    else if (mayBePadding(*Type, Field))
      continue;
    else if (mayBeIndex(*Type, Parts.size() > 1) &&
             !std::exchange(HasIndex, true))
      Field.Kind = SlotKind::Index;
    if (Field.Size != 0)
      Fields.push_back(std::move(Field));
  }
  return Fields;
}

std::optional<ObservedFrame> Split::finish() const {
  StructType *FrameType = StructType::getTypeByName(
      Ramp->getContext(), (Ramp->getName() + ".Frame").str());
  if (!FrameType)
    return std::nullopt;
  ObservedFrame Frame;
  Frame.Size = Ramp->getDataLayout().getTypeAllocSize(FrameType);
  Frame.Fields = readFields(*FrameType);
  Frame.Suspensions = Before.suspensions();
  std::vector<Function *> Parts = parts();
  // With no suspension left, the pass puts the frame on the stack.
  Frame.Allocated = Parts.size() > 1;
  if (Frame.Allocated)
    Frame.Align = Parts[1]->getParamAlign(0).valueOrOne().value();
  else if (auto *OnStack = dyn_cast_or_null<AllocaInst>(FramePointer))
    Frame.Align = OnStack->getAlign().value();
  for (Function *Part : Parts)
    Snapshot::restoreNames(*Part);
  return Frame;
}

} // namespace awaitlens
