#include "Inspect/Frames.h"

namespace awaitlens::inspect {

FrameId Frames::frameAt(uint64_t Address, FrameId Near) const {
  if (All.empty())
    return NoFrame;
  size_t Low = Near, High = Near + 1;
  for (size_t Step = 1; Low > 0 && All[Low].Address > Address; Step *= 8) {
    High = Low;
    Low -= std::min(Low, Step);
  }
  for (size_t Step = 1; High < All.size() && All[High].Address <= Address;
       Step *= 8) {
    Low = High;
    High = std::min(All.size(), High + Step);
  }
  while (High - Low > 1) {
    size_t Middle = (Low + High) / 2;
    (All[Middle].Address <= Address ? Low : High) = Middle;
  }
  FrameId Id = Low;
  while (Id != NoFrame &&
         (All[Id].IsFreed || !All[Id].extent().contains(Address)))
    Id = All[Id].Host;
  return Id;
}

} // namespace awaitlens::inspect
