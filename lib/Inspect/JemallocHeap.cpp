// jemalloc 5.3, as it is configured by default. It keeps its records apart from
// the memory that it hands out: one for each extent, in blocks of their own.
#include "Inspect/Heap.h"
#include "llvm/ADT/DenseSet.h"

using namespace llvm;

namespace awaitlens::inspect {
namespace {

constexpr uint64_t BaseAlignment = 2 << 20;
constexpr unsigned SmallClasses = 36, AllClasses = 232;
/// How far below the thread pointer a thread's cache is looked for.
constexpr uint64_t ThreadLocalBytes = 64 << 10;

/// base_block_t, up to what says how much of it is unused.
struct BaseBlock {
  uint64_t Size, Next, Bits, Unused, UnusedSize;
};

/// edata_t
struct ExtentRecord {
  uint64_t Bits, Address, SizeAndSerial;
  std::array<uint64_t, 5> Links;
  /// Of a slab: a bit for each of its blocks, set if that is free.
  std::array<uint64_t, 8> FreeBlocks;

  bool isSlab() const { return Bits >> 12 & 1; }
  bool isActive() const { return (Bits >> 17 & 7) == 0; }
  unsigned sizeClass() const { return Bits >> 20 & 0xFF; }
  unsigned freeCount() const { return Bits >> 28 & 0x3FF; }
  uint64_t size() const { return alignDown(SizeAndSerial, PageSize); }
};

/// cache_bin_t: a stack of freed blocks that grows down, from Empty to Full.
struct CacheBin {
  uint64_t Top, Requests;
  /// The low bits of addresses.
  uint16_t LowWater, Full, Empty;

  uint16_t usedBytes() const { return Empty - static_cast<uint16_t>(Top); }
  uint16_t capacity() const { return Empty - Full; }
  bool isSound() const {
    return Top && (Top | Full | Empty) % WordSize == 0 && capacity() > 0 &&
           usedBytes() <= capacity();
  }
};

/// 8, then steps of 16 up to 128, then four to each doubling.
uint64_t sizeOfClass(unsigned Class) {
  if (Class <= 4)
    return std::max(8U, 16 * Class);
  uint64_t Base = uint64_t{64} << (Class - 5) / 4;
  return Base + Base / 4 * ((Class - 5) % 4 + 1);
}

struct Extent : Range {
  /// 0 when it is free as a whole.
  uint64_t BlockSize = 0;
  std::array<uint64_t, 8> FreeBlocks{};
};

class JemallocHeap : public Heap {
public:
  explicit JemallocHeap(const Window &Memory)
      : From(Memory.From), Regions(Memory.Regions) {
    for (const Range &Each : Regions)
      for (uint64_t At = alignTo(Each.Begin, BaseAlignment); At < Each.End;
           At += BaseAlignment)
        readBase({At, Each.End});
    if (!exists())
      return;
    for (const Thread &Each : From.Threads)
      readCache(Each.ThreadPointer);
    std::ranges::sort(Active, {}, &Range::Begin);
    sort(CacheStacks);
    // The records of extents that were merged linger, and overlap.
    std::ranges::sort(Inactive, {}, &Range::Begin);
    std::vector<Range> Joined;
    for (const Range &Each : Inactive)
      if (!Joined.empty() && Each.Begin <= Joined.back().End)
        Joined.back().End = std::max(Joined.back().End, Each.End);
      else
        Joined.push_back(Each);
    Inactive = std::move(Joined);
  }

  /// Another version's records are not understood, and so not used.
  bool exists() const { return SoundSlabs > 4 * UnsoundSlabs; }
  StringRef name() const override { return "jemalloc"; }

  uint64_t mostFor(uint64_t Size) const override {
    return Size + Size / 4 + 64;
  }

  Block blockAt(uint64_t Address) override {
    while (Next < Active.size() && Active[Next].End <= Address)
      ++Next;
    if (Next < Active.size() && Active[Next].contains(Address))
      return blockIn(Active[Next], Address);
    uint64_t End = Next < Active.size() ? Active[Next].Begin : UINT64_MAX;
    const Range *Unused = rangeFrom(Inactive, Address);
    if (Unused && Unused->contains(Address))
      return {{Address, std::min(End, Unused->End)}, BlockUse::Free};
    return {{Address, std::min(End, Unused ? Unused->Begin : End)}};
  }

private:
  Block blockIn(const Extent &In, uint64_t Address) const {
    if (In.BlockSize == 0)
      return {In, BlockUse::Free};
    uint64_t Number = (Address - In.Begin) / In.BlockSize;
    uint64_t Begin = In.Begin + Number * In.BlockSize;
    Range Where{Begin, Begin + In.BlockSize};
    auto Stack = lower_bound(CacheStacks, Begin);
    bool IsFree = In.FreeBlocks[Number / 64] >> Number % 64 & 1 ||
                  Cached.contains(Begin) ||
                  (Stack != CacheStacks.end() && Where.contains(*Stack));
    return {Where, IsFree ? BlockUse::Free : BlockUse::Used};
  }

  void readBase(Range Room) {
    auto Base = From.read<BaseBlock>(Room.Begin);
    if (!Base || Base->Size == 0 || Base->Size > Room.size() ||
        (Base->Size | Base->Next) % BaseAlignment ||
        Base->UnusedSize > Base->Size ||
        Base->Unused + Base->UnusedSize != Room.Begin + Base->Size)
      return;
    Active.push_back({{Room.Begin, Room.Begin + Base->Size}});
    std::vector<ExtentRecord> Records(512);
    for (uint64_t At = Room.Begin; At < Base->Unused;) {
      size_t Read = From.readBytes(At, Records.data(),
                                   Records.size() * sizeof(ExtentRecord));
      size_t Count = std::min(Read, Base->Unused - At) / sizeof(ExtentRecord);
      if (Count == 0)
        break;
      for (const ExtentRecord &Each : ArrayRef(Records).take_front(Count))
        readExtent(Each);
      At += Count * sizeof(ExtentRecord);
    }
  }

  /// Other things lie among the records, and fail these checks.
  void readExtent(const ExtentRecord &Record) {
    constexpr unsigned UsedBits = 45;
    uint64_t Page = alignDown(Record.Address, PageSize);
    unsigned Class = Record.sizeClass();
    if (Record.Bits >> UsedBits || Record.size() == 0 || Class > AllClasses ||
        (Record.Address | Record.size()) >> AddressBits ||
        Record.Address % 64 || !rangeAt(Regions, Record.Address))
      return;
    if (Class == AllClasses)
      return Inactive.push_back({Page, Page + Record.size()});
    uint64_t Size = sizeOfClass(Class);
    if (!Record.isActive() || Record.isSlab() != (Class < SmallClasses))
      return;
    if (!Record.isSlab()) {
      // A large block has a page more, and begins somewhere in the first.
      if (Record.size() - Size <= PageSize) {
        Active.push_back({{Record.Address, Record.Address + Size}, Size});
        Inactive.push_back({Page, Page + Record.size()});
      }
      return;
    }
    if (Record.size() != std::lcm(Size, PageSize) || Page != Record.Address)
      return;
    Extent Slab{{Page, Page + Record.size()}, Size, Record.FreeBlocks};
    unsigned Free = 0;
    for (uint64_t Word : ArrayRef(Slab.FreeBlocks)
                             .take_front(divideCeil(Slab.size() / Size, 64)))
      Free += std::popcount(Word);
    bool IsSound = Free == Record.freeCount();
    ++(IsSound ? SoundSlabs : UnsoundSlabs);
    IsInconsistent |= !IsSound;
    if (IsSound)
      Active.push_back(Slab);
  }

  /// The stacks of a cache's bins lie end to end, which tells it from other
  /// thread-local data.
  void readCache(uint64_t ThreadPointer) {
    const Range *Around = rangeAt(Regions, ThreadPointer);
    if (!Around)
      return;
    std::vector<char> Bytes(alignDown(
        std::min(ThreadPointer - Around->Begin, ThreadLocalBytes), WordSize));
    uint64_t Begin = ThreadPointer - Bytes.size();
    Bytes.resize(From.readBytes(Begin, Bytes.data(), Bytes.size()));
    std::vector<CacheBin> Bins;
    for (size_t First = 0; First < Bytes.size(); First += WordSize) {
      Bins.clear();
      for (size_t At = First; At + sizeof(CacheBin) <= Bytes.size();
           At += sizeof(CacheBin)) {
        CacheBin Bin;
        std::memcpy(&Bin, &Bytes[At], sizeof Bin);
        if (!Bin.isSound() || (!Bins.empty() && Bin.Full != Bins.back().Empty))
          break;
        Bins.push_back(Bin);
      }
      if (Bins.size() < SmallClasses)
        continue;
      First += Bins.size() * sizeof(CacheBin) - WordSize;
      CacheStacks.push_back(Bins.front().Top);
      for (const CacheBin &Bin : Bins) {
        std::vector<uint64_t> Blocks(Bin.usedBytes() / WordSize);
        From.readBytes(Bin.Top, Blocks.data(), Blocks.size() * WordSize);
        for (uint64_t Each : Blocks)
          if (!(Each >> AddressBits))
            Cached.insert(Each);
      }
    }
  }

  const Target &From;
  const std::vector<Range> &Regions;
  std::vector<Extent> Active;
  /// Free, unless it is also active.
  std::vector<Range> Inactive;
  DenseSet<uint64_t> Cached;
  /// An address in each block that holds a cache's stacks, with stale pointers.
  std::vector<uint64_t> CacheStacks;
  size_t SoundSlabs = 0, UnsoundSlabs = 0;
  size_t Next = 0;
};

} // namespace

std::unique_ptr<Heap> findJemallocHeap(const Window &Memory) {
  auto Found = std::make_unique<JemallocHeap>(Memory);
  return Found->exists() ? std::move(Found) : nullptr;
}

} // namespace awaitlens::inspect
