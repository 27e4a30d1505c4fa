// Reads a target's writable memory from low to high, a piece at a time.
#ifndef AWAITLENS_INSPECT_WINDOW_H
#define AWAITLENS_INSPECT_WINDOW_H

#include "Inspect/Target.h"

namespace awaitlens::inspect {

/// All addresses are those of whole words. What cannot be read is zero.
class Window {
public:
  /// Small enough to stay in the processor's cache while it is scanned.
  static constexpr uint64_t Bytes = 256 << 10;
  /// This many words may be loaded from any that it gives.
  static constexpr size_t Group = 16;

  explicit Window(const Target &From);

  /// At least one word, from Address on. Valid until the window moves.
  llvm::ArrayRef<uint64_t> from(uint64_t Address) {
    if (!Loaded.contains(Address))
      load(Address);
    return {Words.data() + (Address - Loaded.Begin) / WordSize,
            (Loaded.End - Address) / WordSize};
  }

  /// Does not move the window.
  uint64_t peek(uint64_t Address) const {
    return Loaded.contains(Address) ? Words[(Address - Loaded.Begin) / WordSize]
                                    : From.read<uint64_t>(Address).value_or(0);
  }

  bool holds(uint64_t Address) const { return Loaded.contains(Address); }

  const Target &From;
  /// The writable memory, with neighbours joined.
  std::vector<Range> Regions;
  uint64_t UnreadableBytes = 0;

private:
  void load(uint64_t Address);

  std::vector<uint64_t> Words;
  Range Loaded;
};

} // namespace awaitlens::inspect

#endif
