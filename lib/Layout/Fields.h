// Builds a frame's fields from the offsets at which its code keeps things.
#ifndef AWAITLENS_LAYOUT_FIELDS_H
#define AWAITLENS_LAYOUT_FIELDS_H

#include "Layout/Observed.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace awaitlens {

/// By the name that LLVM's CoroSplit pass gives the address of a field:
/// SlotKind::Data, SlotKind::Index, or nothing for any other name.
std::optional<SlotKind> kindOfAddress(llvm::StringRef Name);

/// Where the code goes on after a suspension, as the pass leaves it.
struct Landing {
  uint64_t ResumeIndex = 0;
  Point Where;
};
/// By the name of its block.
std::optional<uint64_t> resumeIndexOfBlock(llvm::StringRef Name);
/// Both are in the order of the code. The pass may have removed suspensions.
void assignResumeIndices(std::vector<ObservedSuspension> &Suspensions,
                         llvm::ArrayRef<Landing> Landings);

class FieldTable {
public:
  /// Starts with the two function pointers.
  explicit FieldTable(uint64_t PointerSize);

  /// The ABI fixes its place.
  const ObservedField &addPromise(uint64_t Size, uint64_t Align,
                                  bool HoldsPointer);
  /// What shares an offset shares a field, which is as large as the largest.
  ObservedField &add(uint64_t Offset, uint64_t Size, SlotKind Kind);
  /// Fills Frame.Fields. False if they overlap, or pass the frame's end.
  bool moveInto(ObservedFrame &Frame);

private:
  uint64_t PointerSize;
  std::map<uint64_t, ObservedField> Fields;
};

} // namespace awaitlens

#endif
