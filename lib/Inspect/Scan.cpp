#include "Inspect/Scan.h"

#include "Inspect/Heap.h"
#include "llvm/ADT/DenseMap.h"
#include <sys/mman.h>

using namespace llvm;

namespace awaitlens::inspect {
namespace {

constexpr uint64_t BytesPerBitWord = 64 * WordSize;
constexpr uint64_t BytesPerBitPage = 1 << 20;
/// What an operator new may put before or after a frame.
constexpr uint64_t MostBefore = 64, MostAround = 192;
/// The size of a frame that has neither a layout nor a block.
constexpr uint64_t GuessedSize = 256;
constexpr uint64_t MostStackBytes = 8 << 20;

struct Signature {
  uint32_t Code;
  bool IsElided;
};

/// What lies below each stack pointer. A stack that the program allocated, as
/// for a fibre, has no known start.
std::vector<Range> unusedStacks(const Target &From) {
  std::vector<Range> Unused;
  for (const Thread &Each : From.Threads) {
    uint64_t Top = Each.Values[StackPointer];
    const Range *Around = rangeAt(From.Writable, Top);
    if (!Around || Top - Around->Begin < RedZone)
      continue;
    bool IsAlone = none_of(From.Threads, [&](const Thread &Other) {
      return Range{Around->Begin, Top}.contains(Other.ThreadPointer);
    });
    if (Around->contains(From.InMainStack) ||
        (IsAlone && Around->End - Each.ThreadPointer <= PageSize))
      Unused.push_back({Around->Begin, alignDown(Top - RedZone, WordSize)});
  }
  std::ranges::sort(Unused, {}, &Range::Begin);
  return Unused;
}

ThreadStack copyStack(const Target &From, const Thread &Of) {
  uint64_t Top = alignDown(Of.Values[StackPointer], WordSize);
  ThreadStack Copy{.Values = Of.Values};
  if (const Range *Around = rangeAt(From.Writable, Top)) {
    Copy.Begin = std::max(Around->Begin, Top - RedZone);
    Copy.End = std::min(Around->End, Copy.Begin + MostStackBytes);
    Copy.Words.resize(Copy.size() / WordSize);
    From.readBytes(Copy.Begin, Copy.Words.data(), Copy.size());
  }
  return Copy;
}

/// Without randomisation the heap begins here, maybe in the same mapping.
uint64_t endOfData(const ProgramCode &Program) {
  const Module &File =
      *find_if(Program.Modules, std::mem_fn(&Module::IsProgram));
  uint64_t End = 0;
  for (const Elf::Elf_Phdr &Each : File.segments())
    if (Each.p_type == ELF::PT_LOAD)
      End = File.Bias + Each.p_vaddr + Each.p_memsz;
  return alignTo(End, PageSize);
}

/// Untouched room is free, and growing would need the memory twice. Huge pages
/// spare the paused process most of our page faults.
template <typename T> void makeRoom(std::vector<T> &List, uint64_t Count) {
  constexpr uint64_t MostBytes = 512 << 20;
  List.reserve(std::min(Count, MostBytes / sizeof(T)));
  void *Begin = List.data();
  size_t Bytes = List.capacity() * sizeof(T);
  if (std::align(PageSize, PageSize, Begin, Bytes))
    madvise(Begin, alignDown(Bytes, PageSize), MADV_HUGEPAGE);
}

/// A bit for each of Window::Group words, set if it may lie in Wanted. Most do
/// not, which their upper halves show.
unsigned maskOf(const uint64_t *Words, Range Wanted) {
  using Wholes = uint64_t __attribute__((ext_vector_type(Window::Group)));
  using Halves = uint32_t __attribute__((ext_vector_type(Window::Group)));
  using Bits = bool __attribute__((ext_vector_type(Window::Group)));
  Wholes All;
  std::memcpy(&All, Words, sizeof All);
  Halves Upper = __builtin_convertvector((All - Wanted.Begin) >> 32, Halves);
  auto Most = static_cast<uint32_t>(Wanted.size() >> 32);
  return __builtin_bit_cast(uint16_t,
                            __builtin_convertvector(Upper <= Most, Bits));
}

class Scanner {
public:
  Scanner(const Target &From, const ProgramCode &Program)
      : From(From), Program(Program), Memory(From),
        Out{Frames(Program), AddressSet(Memory.Regions)},
        Skipped(unusedStacks(From)) {
    for (auto [Id, Each] : enumerate(Program.Coroutines))
      for (uint64_t Function : {Each.Destroy, Each.Cleanup})
        if (Function) {
          Signatures[Function].push_back(
              {static_cast<uint32_t>(Id), Function != Each.Destroy});
          Functions = {
              std::min({Functions.Begin, Function, Each.Resume}),
              std::max({Functions.End, Function + 1, Each.Resume + 1})};
        }
    Wanted = Functions;
    uint64_t Bytes = 0;
    for (const Range &Each : Memory.Regions) {
      Wanted = {std::min(Wanted.Begin, Each.Begin),
                std::max(Wanted.End, Each.End)};
      Bytes += Each.size();
      IsDataAmongFunctions |=
          Each.Begin < Functions.End && Functions.Begin < Each.End;
    }
    makeRoom(Out.Found.All, Bytes / 64);
    makeRoom(Out.Found.Pointers, Bytes / 32);
    if (auto Found = findJemallocHeap(Memory))
      Heaps.push_back(std::move(Found));
    if (auto Found = findGlibcHeap(Memory, endOfData(Program)))
      Heaps.push_back(std::move(Found));
  }

  ScannedMemory run() {
    for (const Range &Region : Memory.Regions)
      for (uint64_t At = Region.Begin; At < Region.End; At = Current.End) {
        findBlock(At);
        Current.End = std::min(Current.End, Region.End);
        if (Current.Use != BlockUse::Free)
          scan({std::max(At, Current.Begin), Current.End});
      }
    for (const Thread &Each : From.Threads) {
      for (uint64_t Value : Each.Values)
        Out.Roots.insert(Value);
      Out.Stacks.push_back(copyStack(From, Each));
    }
    for (const std::unique_ptr<Heap> &Each : Heaps) {
      Out.Allocators.push_back(Each->name().str());
      Out.IsInconsistent |= Each->IsInconsistent;
    }
    Out.UnreadableBytes = Memory.UnreadableBytes;
    return std::move(Out);
  }

private:
  void findBlock(uint64_t Address) {
    uint64_t End = UINT64_MAX;
    for (const std::unique_ptr<Heap> &Each : Heaps) {
      Current = Each->blockAt(Address);
      assert(Current.End > Address);
      Owner = Each.get();
      if (Current.Use != BlockUse::Unknown)
        return;
      End = std::min(End, Current.End);
    }
    const Range *Stack = rangeFrom(Skipped, Address);
    if (Stack && Stack->contains(Address))
      Current = {*Stack, BlockUse::Free};
    else
      Current = {{Address, std::min(End, Stack ? Stack->Begin : End)}};
  }

  void scan(Range Rest) {
    Covered = 0;
    while (Rest.Begin < Rest.End) {
      if (Rest.size() > Window::Bytes && !Memory.holds(Rest.Begin))
        Rest.Begin = From.nextWritten(Rest.Begin);
      if (Rest.Begin >= Rest.End)
        break;
      ArrayRef<uint64_t> Words =
          Memory.from(Rest.Begin).take_front(Rest.size() / WordSize);
      scanWords(Rest.Begin, Words);
      Rest.Begin += Words.size() * WordSize;
    }
  }

  void scanWords(uint64_t Address, ArrayRef<uint64_t> Words) {
    const Range Any = Wanted;
    for (size_t First = 0; First < Words.size(); First += Window::Group)
      for (unsigned Mask = maskOf(&Words[First], Any); Mask; Mask &= Mask - 1) {
        size_t At = First + std::countr_zero(Mask);
        if (At >= Words.size())
          break;
        see(Address + At * WordSize, Words[At]);
      }
  }

  void see(uint64_t Address, uint64_t Word) {
    if (Functions.contains(Word))
      if (auto Found = Signatures.find(Word); Found != Signatures.end())
        return seeHeader(Address - WordSize, Found->second);
    if (Functions.contains(Word) && !IsDataAmongFunctions)
      return;
    if (Address >= Covered)
      return Out.Roots.insert(Word);
    const FoundFrame &Last = Out.Found.All.back();
    if (Last.extent().contains(Word) || !Out.Roots.covers(Word))
      return;
    uint64_t Words = (Address - Last.Address) / WordSize;
    if (Words >> StoredPointer::OffsetBits)
      Out.Roots.insert(Word);
    else
      Out.Found.Pointers.push_back({Word, Words});
  }

  void seeHeader(uint64_t Address, ArrayRef<Signature> Candidates) {
    if (Address < Current.Begin && Current.Use == BlockUse::Used)
      return;
    uint64_t First = Memory.peek(Address);
    const Signature *Match = find_if(Candidates, [&](const Signature &Each) {
      return First == 0 || First == Program.Coroutines[Each.Code].Resume;
    });
    if (Match == Candidates.end())
      return Out.FreeListLinks.push_back(First);
    const CoroutineCode &Code = Program.Coroutines[Match->Code];
    FoundFrame Made{.Address = Address,
                    .Code = Match->Code,
                    .FirstPointer =
                        static_cast<uint32_t>(Out.Found.Pointers.size()),
                    .IsFinished = First == 0,
                    .IsElided = Match->IsElided};
    bool BeginsBlock =
        Current.Use == BlockUse::Used && Address == Current.Begin;
    Made.Size = std::min<uint64_t>(Code.Analysed ? Code.Analysed->Layout->Size
                                   : BeginsBlock ? Current.size()
                                                 : GuessedSize,
                                   UINT32_MAX);
    if (Code.Analysed) {
      uint64_t At = Address + Code.Index.Begin;
      Made.Index = Memory.peek(alignDown(At, WordSize)) >> At % WordSize * 8 &
                   maskTrailingOnes<uint64_t>(Code.Index.size() * 8);
    }
    Made.Place = placementOf(Made);
    Covered = std::max(Covered, Made.extent().End);
    Out.Found.All.push_back(Made);
  }

  Placement placementOf(const FoundFrame &Made) const {
    if (Current.Use != BlockUse::Used)
      return Owner && Owner->isMappedBlock(Made.Address)
                 ? Placement::Exact
                 : Placement::Unrecorded;
    uint64_t Before = Made.Address - Current.Begin;
    if (Before > MostBefore)
      return Placement::Inside;
    if (Made.extent().End > Current.End)
      return Placement::Overrun;
    if (Before == 0 && Current.size() <= Owner->mostFor(Made.Size))
      return Placement::Exact;
    return Current.size() <= Owner->mostFor(Made.Size + MostAround)
               ? Placement::Padded
               : Placement::Front;
  }

  const Target &From;
  const ProgramCode &Program;
  Window Memory;
  ScannedMemory Out;
  std::vector<Range> Skipped;
  std::vector<std::unique_ptr<Heap>> Heaps;
  /// By the second word of a frame.
  DenseMap<uint64_t, SmallVector<Signature, 1>> Signatures;
  /// Around all that a frame may begin with, and around those and all memory.
  Range Functions{UINT64_MAX, 0}, Wanted;
  bool IsDataAmongFunctions = false;
  Block Current;
  const Heap *Owner = nullptr;
  /// The end of the frames that have begun in the current block.
  uint64_t Covered = 0;
};

} // namespace

AddressSet::AddressSet(ArrayRef<Range> Regions) {
  for (const Range &Each : Regions)
    Pieces.push_back({Each, std::vector<std::vector<uint64_t>>(
                                divideCeil(Each.size(), BytesPerBitPage))});
}

void AddressSet::insert(uint64_t Address) {
  const Piece *In = pieceAt(Address);
  if (!In)
    return;
  uint64_t Offset = Address - In->Begin;
  std::vector<uint64_t> &Page =
      Pieces[In - Pieces.data()].Pages[Offset / BytesPerBitPage];
  if (Page.empty())
    Page.resize(BytesPerBitPage / BytesPerBitWord);
  Page[Offset % BytesPerBitPage / BytesPerBitWord] |= uint64_t{1}
                                                      << Offset / WordSize % 64;
}

bool AddressSet::containsAny(Range Addresses) const {
  const Piece *In = pieceAt(Addresses.Begin);
  if (!In)
    return false;
  uint64_t End = std::min(Addresses.End, In->End) - In->Begin;
  for (uint64_t At = Addresses.Begin - In->Begin; At < End;) {
    uint64_t Next = std::min(End, alignTo(At + 1, BytesPerBitWord));
    const std::vector<uint64_t> &Page = In->Pages[At / BytesPerBitPage];
    if (!Page.empty() &&
        Page[At % BytesPerBitPage / BytesPerBitWord] >> At / WordSize % 64 &
            maskTrailingOnes<uint64_t>(divideCeil(Next - At, WordSize)))
      return true;
    At = Next;
  }
  return false;
}

ScannedMemory scanMemory(const Target &From, const ProgramCode &Program) {
  return Scanner(From, Program).run();
}

} // namespace awaitlens::inspect
