// What a frame holds, by source name.
#ifndef AWAITLENS_SIZES_FRAMEPARTS_H
#define AWAITLENS_SIZES_FRAMEPARTS_H

#include "Model/Coroutine.h"

namespace awaitlens {

/// A variable, the promise or an embedded frame.
struct FramePart {
  std::string Name;
  /// Occupants that share a slot each count it.
  uint64_t Bytes = 0;
  Location Where;
  std::optional<VariableId> Id;
  /// The main reason for which a variable is stored, or null.
  const StoreReason *Reason = nullptr;
  /// The first that holds it.
  SlotId Place = 0;
};

/// The call whose frame is in the slot, or null.
const CoroutineCall *embeddedCall(const Coroutine &Caller,
                                  const Slot &Embedded);

/// Largest first. The function pointers, the index and padding are left out.
std::vector<FramePart> partsOf(const Coroutine &Subject);

} // namespace awaitlens

#endif
