// The frames that were found in memory, and the pointers in them.
#ifndef AWAITLENS_INSPECT_FRAMES_H
#define AWAITLENS_INSPECT_FRAMES_H

#include "Inspect/Code.h"
#include "Inspect/Snapshot.h"

namespace awaitlens::inspect {

using FrameId = uint32_t;
inline constexpr FrameId NoFrame = UINT32_MAX;

/// How a frame lies in the allocator's block.
enum class Placement : uint8_t {
  Unrecorded,
  /// The block is what a request for the frame would get.
  Exact,
  /// With a little before or after it.
  Padded,
  /// Near the start of a larger block.
  Front,
  /// Near the start of a block that is too small.
  Overrun,
  Inside
};

/// There may be millions.
struct FoundFrame {
  uint64_t Address = 0;
  /// Without a layout: its block's size, or a guess.
  uint32_t Size = 0;
  /// An index into ProgramCode::Coroutines.
  uint32_t Code = 0;
  uint32_t FirstPointer = 0;
  /// The innermost frame that it lies in, and that is not freed.
  FrameId Host = NoFrame;
  FrameId Parent = NoFrame;
  uint16_t Index = 0;
  Placement Place = Placement::Unrecorded;
  bool IsFinished : 1 = false;
  bool IsRunning : 1 = false;
  bool IsElided : 1 = false;
  /// Such a one only looks like a frame, and is not counted.
  bool IsFreed : 1 = false;
  bool IsReached : 1 = false;
  bool IsUncertain : 1 = false;
  bool IsParentInferred : 1 = false;

  Range extent() const { return {Address, Address + Size}; }
  FrameStatus status() const {
    return IsFinished  ? FrameStatus::Finished
           : IsRunning ? FrameStatus::Running
                       : FrameStatus::Suspended;
  }
};

/// A word in or after the last frame that begins before it.
struct StoredPointer {
  static constexpr unsigned OffsetBits = 64 - AddressBits;

  uint64_t Value : AddressBits;
  uint64_t WordsIntoFrame : OffsetBits;
};

class Frames {
public:
  explicit Frames(const ProgramCode &Program) : Program(Program) {}

  const CoroutineCode &codeOf(const FoundFrame &Each) const {
    return Program.Coroutines[Each.Code];
  }

  /// The innermost frame that holds Address and is not freed. Finding one is
  /// quick when it lies close to the frame Near.
  FrameId frameAt(uint64_t Address, FrameId Near = 0) const;

  /// Calls Visit(offset, value) for the pointers out of a frame, in order.
  void forEachPointer(FrameId Id, auto Visit) const {
    Range Extent = All[Id].extent();
    for (; Id < All.size() && Extent.contains(All[Id].Address); ++Id) {
      size_t End =
          Id + 1 < All.size() ? All[Id + 1].FirstPointer : Pointers.size();
      for (size_t At = All[Id].FirstPointer; At < End; ++At)
        if (uint64_t Address =
                All[Id].Address + Pointers[At].WordsIntoFrame * WordSize;
            Extent.contains(Address))
          Visit(Address - Extent.Begin, uint64_t{Pointers[At].Value});
    }
  }

  const ProgramCode &Program;
  /// By address.
  std::vector<FoundFrame> All;
  std::vector<StoredPointer> Pointers;
};

} // namespace awaitlens::inspect

#endif
