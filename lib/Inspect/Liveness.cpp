// Tells frames from the remains of frames, and finds those that are leaked.
#include "Inspect/Stages.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;

namespace awaitlens::inspect {
namespace {

enum class Verdict { Freed, Live, IfReached };

/// What holds for all frames that one operator new serves.
struct Allocation {
  /// It does nothing but call malloc.
  bool IsPlain = false;
  /// It was seen to take a block for a single frame.
  bool TakesBlocks = false;
};

class Judge {
public:
  explicit Judge(ScannedMemory &Scanned)
      : Scanned(Scanned), Found(Scanned.Found) {
    for (const CoroutineCode &Each : Found.Program.Coroutines)
      ByCode.push_back(!Each.Analysed ? &Others[Each.Symbol]
                       : Each.Analysed->Allocator == AllocatorKind::Global
                           ? &Global
                           : &Others[Each.Analysed->PromiseType]);
    Global.IsPlain = !Found.Program.MayReplaceNew;
    for (const FoundFrame &Each : Found.All) {
      Allocation &Own = *ByCode[Each.Code];
      Own.IsPlain |= &Own == &Global && Each.Place == Placement::Exact;
      Own.TakesBlocks |= !Each.IsElided && (Each.Place == Placement::Exact ||
                                            Each.Place == Placement::Padded);
    }
    sort(Scanned.FreeListLinks);
  }

  Error run() {
    size_t Unnumbered = 0;
    for (FrameId Id = 0; Id < Found.All.size(); ++Id) {
      FoundFrame &Each = Found.All[Id];
      Each.Host = Id ? Id - 1 : NoFrame;
      while (Each.Host != NoFrame &&
             (Found.All[Each.Host].IsFreed ||
              !Found.All[Each.Host].extent().contains(Each.Address)))
        Each.Host = Found.All[Each.Host].Host;
      Verdict Said = wasDestroyed(Each) ? Verdict::Freed
                     : Each.IsElided    ? judgeElided(Each)
                                        : judgeAllocated(Each);
      if (Said != Verdict::Freed && !hasState(Each)) {
        // Each thread may be about to give one frame its first index.
        if (Said == Verdict::Live && !Each.IsElided &&
            Found.codeOf(Each).Compiler == FrameSource::Clang &&
            ++Unnumbered > MostNested * Scanned.Stacks.size())
          return doesNotMatch(Found.codeOf(Each),
                              "frames of '" +
                                  Found.codeOf(Each).Analysed->Name +
                                  "' wait at an await that the analysis lacks");
        Each.IsRunning = true;
      }
      Each.IsFreed = Said == Verdict::Freed;
      Each.IsUncertain = Said == Verdict::IfReached;
    }
    return Error::success();
  }

private:
  static constexpr size_t MostNested = 4;

  bool hasState(const FoundFrame &Each) const {
    const CoroutineCode &Code = Found.codeOf(Each);
    return Each.IsFinished || !Code.Analysed ||
           any_of(Code.statesAt(Each.Index), [&](StateId Id) {
             return Code.Analysed->States[Id].Kind != StateKind::Final;
           });
  }

  bool wasDestroyed(const FoundFrame &Each) const {
    const CoroutineCode &Code = Found.codeOf(Each);
    // GCC destroys a frame by resuming it with the index's low bit set.
    if (Code.Compiler == FrameSource::Gcc && Each.Index % 2)
      return true;
    if (!Each.IsFinished)
      return false;
    // The null that ends a pool's list of free blocks looks like a last word.
    return (Code.Analysed && Code.Analysed->States.back().NeverSuspends) ||
           (!ByCode[Each.Code]->IsPlain &&
            std::ranges::binary_search(Scanned.FreeListLinks, Each.Address));
  }

  Verdict judgeAllocated(const FoundFrame &Each) const {
    const Allocation &Own = *ByCode[Each.Code];
    if (Each.Place == Placement::Unrecorded)
      return Own.IsPlain && isOnStack(Each) ? Verdict::Freed
                                            : Verdict::IfReached;
    // A block that was reused keeps what its new owner did not overwrite.
    if (Own.IsPlain)
      return Each.Place == Placement::Exact ? Verdict::Live : Verdict::Freed;
    if (Each.Place == Placement::Overrun && Found.codeOf(Each).Analysed)
      return Verdict::Freed;
    if (Each.Place == Placement::Inside && Own.TakesBlocks)
      return Verdict::Freed;
    return Verdict::IfReached;
  }

  /// It lives in its caller's frame, or on its caller's stack.
  Verdict judgeElided(const FoundFrame &Each) const {
    if (Each.Host == NoFrame)
      return isOnStack(Each) ? Verdict::IfReached : Verdict::Freed;
    const FoundFrame &Host = Found.All[Each.Host];
    const CoroutineCode &Code = Found.codeOf(Host);
    if (Host.IsFinished)
      return Verdict::Freed;
    Verdict Shared = Host.IsUncertain ? Verdict::IfReached : Verdict::Live;
    if (!Code.Analysed || Host.IsRunning)
      return Each.IsFinished ? Verdict::Freed : Verdict::IfReached;
    for (StateId Id : Code.statesAt(Host.Index))
      for (const Holding &Held : Code.Analysed->States[Id].Holds)
        if (Held.Role == SlotRole::Embedded &&
            Host.Address + Code.Analysed->Layout->Slots[Held.Place].Offset ==
                Each.Address)
          return Shared;
    return Verdict::Freed;
  }

  bool isOnStack(const FoundFrame &Each) const {
    return any_of(Scanned.Stacks, [&](const ThreadStack &Stack) {
      return Stack.contains(Each.Address);
    });
  }

  ScannedMemory &Scanned;
  Frames &Found;
  Allocation Global;
  StringMap<Allocation> Others;
  std::vector<Allocation *> ByCode;
};

/// An elided frame and its host are one piece of memory.
FrameId outermost(const Frames &Found, FrameId Id) {
  while (Id != NoFrame && Found.All[Id].IsElided &&
         Found.All[Id].Host != NoFrame)
    Id = Found.All[Id].Host;
  return Id;
}

/// Sets IsReached of each outermost frame.
void markReached(Frames &Found, const AddressSet &Roots) {
  std::vector<FrameId> Work;
  size_t Unreached = 0;
  auto Reach = [&](FrameId Id) {
    Id = outermost(Found, Id);
    if (Id != NoFrame && !Found.All[Id].IsReached) {
      Found.All[Id].IsReached = true;
      Work.push_back(Id);
      --Unreached;
    }
  };
  for (auto [Id, Each] : enumerate(Found.All)) {
    if (Each.IsFreed) {
      // The pointers there are those of the memory's new owner.
      if (Each.Host == NoFrame)
        Work.push_back(Id);
      continue;
    }
    Unreached += outermost(Found, Id) == Id;
    // glibc points to a free chunk by the last word of the one before.
    if (Roots.containsAny({Each.Address, Each.extent().End - WordSize}))
      Reach(Id);
  }
  while (Unreached > 0 && !Work.empty()) {
    FrameId Id = Work.back();
    Work.pop_back();
    Found.forEachPointer(
        Id, [&](uint64_t, uint64_t Value) { Reach(Found.frameAt(Value, Id)); });
  }
}

} // namespace

Error dropFreed(ScannedMemory &Scanned) { return Judge(Scanned).run(); }

uint64_t followPointers(ScannedMemory &Scanned) {
  Frames &Found = Scanned.Found;
  markReached(Found, Scanned.Roots);
  uint64_t Undecided = 0;
  for (auto [Id, Each] : enumerate(Found.All)) {
    if (Each.IsFreed)
      continue;
    const FoundFrame &Outer = Found.All[outermost(Found, Id)];
    Each.IsReached = Outer.IsReached;
    if (Each.IsReached || !Outer.IsUncertain)
      continue;
    // A pool would still point to a whole block that it keeps for reuse.
    if (!Outer.IsElided &&
        (Outer.Place == Placement::Exact || Outer.Place == Placement::Padded)) {
      Each.IsUncertain = false;
    } else {
      Each.IsFreed = true;
      ++Undecided;
    }
  }
  return Undecided;
}

} // namespace awaitlens::inspect
