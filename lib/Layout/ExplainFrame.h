// Says why each slot of a frame is there, and how small the frame could be.
#ifndef AWAITLENS_LAYOUT_EXPLAINFRAME_H
#define AWAITLENS_LAYOUT_EXPLAINFRAME_H

#include "Model/Coroutine.h"
#include <map>

namespace awaitlens {

/// How the compiler treats a variable that it stores.
struct Treatment {
  /// An object with an address, as opposed to the value of a register.
  bool InMemory = true;
  bool HasLifetimeMarkers = true;
  /// For a register the suspensions that it is live across, for an object those
  /// in the loop that creates it.
  std::vector<StateId> Across;
};

/// A frame that is laid out, but not yet explained.
struct Placement {
  /// Its slots are in offset order, without the padding.
  Frame Layout;
  /// False at -O0, and for GCC.
  bool SharesSlots = true;
  std::map<VariableId, Treatment> Treatments;
  /// The size of the embedded frames that a suspension waits for.
  std::map<StateId, uint64_t> EmbeddedBytes;
};

/// Adds the padding, the reasons, the floor and the heaviest state.
Frame explainFrame(const Coroutine &Owner, Placement Placed);

} // namespace awaitlens

#endif
