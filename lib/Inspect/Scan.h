// The one pass over memory, which is all that happens while a process waits.
#ifndef AWAITLENS_INSPECT_SCAN_H
#define AWAITLENS_INSPECT_SCAN_H

#include "Inspect/Frames.h"

namespace awaitlens::inspect {

/// A bit for each word of writable memory.
class AddressSet {
public:
  explicit AddressSet(llvm::ArrayRef<Range> Regions = {});

  bool covers(uint64_t Address) const { return pieceAt(Address); }
  /// Does nothing with an address that it does not cover.
  void insert(uint64_t Address);
  bool containsAny(Range Addresses) const;

private:
  /// Those without any bit set have no storage.
  struct Piece : Range {
    std::vector<std::vector<uint64_t>> Pages;
  };
  const Piece *pieceAt(uint64_t Address) const {
    for (const Piece *Each : Recent)
      if (Each && Each->contains(Address))
        return Each;
    const Piece *Found = rangeAt(Pieces, Address);
    if (Found)
      Recent = {Found, Recent[0], Recent[1]};
    return Found;
  }

  std::vector<Piece> Pieces;
  /// Pointers mostly alternate among a few.
  mutable std::array<const Piece *, 3> Recent{};
};

struct ThreadStack : Range {
  Registers Values{};
  std::vector<uint64_t> Words;
};

struct ScannedMemory {
  Frames Found;
  /// What is pointed to from registers, and from memory that is in use and in
  /// no frame.
  AddressSet Roots;
  /// The first words of frames in which something overwrote just that.
  std::vector<uint64_t> FreeListLinks;
  std::vector<ThreadStack> Stacks;
  /// Those whose records were read.
  std::vector<std::string> Allocators;
  bool IsInconsistent = false;
  uint64_t UnreadableBytes = 0;
};

ScannedMemory scanMemory(const Target &From, const ProgramCode &Program);

} // namespace awaitlens::inspect

#endif
