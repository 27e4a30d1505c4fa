#include "Layout/Fields.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace awaitlens {

std::optional<SlotKind> kindOfAddress(StringRef Name) {
  Name = Name.rtrim("0123456789");
  if (Name.ends_with(".reload.addr") || Name.ends_with(".spill.addr"))
    return SlotKind::Data;
  return Name == "index.addr" ? std::optional(SlotKind::Index) : std::nullopt;
}

std::optional<uint64_t> resumeIndexOfBlock(StringRef Name) {
  uint64_t Index = 0;
  if (Name.consume_front("resume.") && Name.consume_back(".landing") &&
      !Name.getAsInteger(10, Index))
    return Index;
  return std::nullopt;
}

void assignResumeIndices(std::vector<ObservedSuspension> &Suspensions,
                         ArrayRef<Landing> Landings) {
  bool AllRemain = Landings.size() == Suspensions.size();
  for (ObservedSuspension &Each : Suspensions)
    if (AllRemain || (!Landings.empty() && Each.Where &&
                      Each.Where == Landings.front().Where))
      Each.ResumeIndex = Landings.consume_front().ResumeIndex;
}

FieldTable::FieldTable(uint64_t PointerSize) : PointerSize(PointerSize) {
  add(0, PointerSize, SlotKind::ResumeFn).HoldsPointer = true;
  add(PointerSize, PointerSize, SlotKind::DestroyFn).HoldsPointer = true;
}

const ObservedField &FieldTable::addPromise(uint64_t Size, uint64_t Align,
                                            bool HoldsPointer) {
  ObservedField &Promise =
      add(alignTo(2 * PointerSize, Align), Size, SlotKind::Promise);
  Promise.HoldsPointer = HoldsPointer;
  return Promise;
}

ObservedField &FieldTable::add(uint64_t Offset, uint64_t Size, SlotKind Kind) {
  ObservedField &Field =
      Fields.try_emplace(Offset, ObservedField{Offset, 0, Kind}).first->second;
  Field.Size = std::max(Field.Size, Size);
  return Field;
}

bool FieldTable::moveInto(ObservedFrame &Frame) {
  // With no suspension to number, the index is 64 bits that no code refers to.
  constexpr uint64_t UnusedIndex = 8;
  bool LacksIndex = !Frame.Allocated;
  uint64_t End = 0;
  auto AddIndexBefore = [&](uint64_t Limit) {
    uint64_t Offset = alignTo(End, PointerSize);
    if (Offset + UnusedIndex <= Limit && std::exchange(LacksIndex, false))
      Frame.Fields.push_back({Offset, UnusedIndex, SlotKind::Index});
  };
  for (ObservedField &Each : make_second_range(Fields)) {
    if (Each.Offset < End)
      return false;
    AddIndexBefore(Each.Offset);
    End = Each.Offset + Each.Size;
    Frame.Fields.push_back(std::move(Each));
  }
  AddIndexBefore(Frame.Size);
  return End <= Frame.Size;
}

} // namespace awaitlens
