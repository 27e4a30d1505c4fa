// What a frame holds, by source name.
#ifndef AWAITLENS_SIZES_OCCUPANTS_H
#define AWAITLENS_SIZES_OCCUPANTS_H

#include "Model/Coroutine.h"

namespace awaitlens {

/// A variable, the promise or an embedded frame.
struct Occupant {
  std::string Name;
  /// Occupants that share a slot each count it.
  uint64_t Bytes = 0;
  Location Where;
  std::optional<VariableId> Id;
  /// The main reason for which a variable is stored, or null.
  const StoreReason *Reason = nullptr;
};

/// Largest first. The function pointers, the index and padding are left out.
std::vector<Occupant> occupantsOf(const Coroutine &Subject);

/// "1 byte", "1,032 bytes"
std::string countBytes(uint64_t Bytes);
/// "1,032"
std::string groupDigits(uint64_t Number);

} // namespace awaitlens

#endif
