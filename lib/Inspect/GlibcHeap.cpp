// glibc's malloc. An arena is a row of chunks, each of which begins with two
// words: the size of the one before, if that is free, and its own size.
#include "Inspect/Heap.h"

using namespace llvm;

namespace awaitlens::inspect {
namespace {

constexpr uint64_t HeaderSize = 2 * WordSize;
constexpr uint64_t SmallestChunk = 2 * HeaderSize;
/// The low bits of a size.
constexpr uint64_t PreviousInUse = 1, Mapped = 2, OtherArena = 4, Flags = 7;
/// Threads get heaps of this size and alignment.
constexpr uint64_t HeapAlignment = 64 << 20;
/// Of struct malloc_state, since glibc 2.27.
constexpr uint64_t ArenaSize = 2200;

struct HeapHeader {
  uint64_t Arena, Previous, Size, WritableSize;
};

/// A thread's cache of freed chunks, which still look used. Since glibc 2.30.
struct ThreadCache {
  uint64_t Previous, Size;
  std::array<uint16_t, 64> Counts;
  std::array<uint64_t, 64> Lists;
};

bool isChunkSize(uint64_t Size, uint64_t Room) {
  return Size >= SmallestChunk && Size % HeaderSize == 0 && Size <= Room;
}

class GlibcHeap : public Heap {
public:
  GlibcHeap(Window &Memory, uint64_t EndOfData) : Memory(Memory) {
    std::vector<uint64_t> Firsts = {EndOfData};
    for (const Range &Each : Memory.From.Writable)
      Firsts.push_back(Each.Begin);
    sort(Firsts);
    for (uint64_t Each : Firsts)
      addMainHeap(Each);
    for (const Range &Each : Memory.Regions)
      for (uint64_t At = alignTo(Each.Begin, HeapAlignment); At < Each.End;
           At += HeapAlignment)
        addThreadHeap({At, Each.End});
    std::ranges::sort(Rows, {}, &Range::Begin);
    for (const Range &Each : Rows)
      findCacheKey(Each.Begin);
  }

  bool exists() const { return !Rows.empty(); }
  StringRef name() const override { return "glibc"; }

  /// A remainder too small for a chunk is not split off.
  uint64_t mostFor(uint64_t Size) const override {
    return Size + 2 * SmallestChunk;
  }

  bool isMappedBlock(uint64_t Address) const override {
    return Address % PageSize == HeaderSize &&
           Memory.peek(Address - HeaderSize) == 0 &&
           Memory.peek(Address - WordSize) % PageSize == Mapped;
  }

  Block blockAt(uint64_t Address) override {
    for (; Row < Rows.size(); ++Row) {
      Chunk = std::max(Chunk, Rows[Row].Begin);
      if (Address < Rows[Row].Begin)
        return {{Address, Rows[Row].Begin}};
      while (Chunk < Rows[Row].End && Last.End <= Address)
        step(Rows[Row].End);
      if (Address < Last.End)
        return Last;
    }
    return {{Address, UINT64_MAX}};
  }

private:
  void addMainHeap(uint64_t Begin) {
    const Range *Around = rangeAt(Memory.Regions, Begin);
    if (!Around || (!Rows.empty() && Rows.back().contains(Begin)))
      return;
    uint64_t Word = Memory.peek(Begin + WordSize), Size = Word & ~Flags;
    uint64_t Room = Around->End - Begin;
    if (Memory.peek(Begin) == 0 && (Word & Flags) == PreviousInUse &&
        isChunkSize(Size, Room) &&
        isChunkSize(Memory.peek(Begin + Size + WordSize) & ~Flags, Room - Size))
      Rows.push_back({Begin, Around->End});
  }

  void addThreadHeap(Range Room) {
    auto Header = Memory.From.read<HeapHeader>(Room.Begin);
    if (!Header || Header->Size == 0 || Header->Size % PageSize ||
        Header->Size > std::min(Room.size(), Header->WritableSize) ||
        Header->WritableSize > HeapAlignment ||
        Header->Previous % HeapAlignment)
      return;
    // The arena follows the header of its first heap.
    uint64_t First = Header->Arena % HeapAlignment;
    if (First < sizeof(HeapHeader) || First > 2 * sizeof(HeapHeader))
      return;
    if (Header->Arena == Room.Begin + First)
      First += ArenaSize;
    Rows.push_back(
        {Room.Begin + alignTo(First, HeaderSize), Room.Begin + Header->Size});
  }

  /// A cache is the first chunk of its arena. Each chunk in any cache has the
  /// same key as its second word.
  void findCacheKey(uint64_t First) {
    auto Cache = Memory.From.read<ThreadCache>(First);
    if (!Cache || (Cache->Size & ~Flags) != sizeof(ThreadCache))
      return;
    for (auto [Bin, Count, Head] : enumerate(Cache->Counts, Cache->Lists))
      if (Count && Head % HeaderSize == 0 &&
          (Memory.peek(Head - WordSize) & ~Flags) ==
              SmallestChunk + Bin * HeaderSize)
        CacheKey = Memory.peek(Head + WordSize);
  }

  /// Makes Last the block of the next chunk.
  void step(uint64_t End) {
    uint64_t Word = Memory.from(Chunk + WordSize).front();
    uint64_t Size = Word & ~(PreviousInUse | OtherArena);
    uint64_t Next = Chunk + Size;
    // The top chunk, or the fence that ends a heap which is full.
    if (Next == End || End - Chunk <= SmallestChunk)
      return finishRow(End, BlockUse::Free);
    if (Word & Mapped || !isChunkSize(Size, End - Chunk))
      return finishRow(End, BlockUse::Unknown);
    bool IsFree = !(Memory.peek(Next + WordSize) & PreviousInUse);
    if (IsFree && Memory.peek(Next) != Size)
      return finishRow(End, BlockUse::Unknown);
    IsFree |=
        CacheKey && Memory.peek(Chunk + HeaderSize + WordSize) == CacheKey;
    Last = {{Chunk + HeaderSize, Next + WordSize},
            IsFree ? BlockUse::Free : BlockUse::Used};
    Chunk = Next;
  }

  void finishRow(uint64_t End, BlockUse Use) {
    IsInconsistent |= Use == BlockUse::Unknown;
    Last = {{Chunk, End}, Use};
    Chunk = End;
  }

  Window &Memory;
  std::vector<Range> Rows;
  uint64_t CacheKey = 0;
  size_t Row = 0;
  uint64_t Chunk = 0;
  Block Last;
};

} // namespace

std::unique_ptr<Heap> findGlibcHeap(Window &Memory, uint64_t EndOfData) {
  auto Found = std::make_unique<GlibcHeap>(Memory, EndOfData);
  return Found->exists() ? std::move(Found) : nullptr;
}

} // namespace awaitlens::inspect
