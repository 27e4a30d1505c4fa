// Who awaits whom. A child must know whom to resume, so its promise points to
// its parent. But a promise may also point to a sibling in a list, or to the
// root or the innermost frame of its stack, and its padding may hold a stale
// pointer. So each needs evidence.
#include "Inspect/Stages.h"

using namespace llvm;

namespace awaitlens::inspect {
namespace {

/// The weakest first.
enum class Evidence : uint8_t {
  None,
  /// The promise names a frame that awaits a task, and has no other child.
  Handle,
  /// It points into the operand of the parent's await.
  Operand,
  /// The parent points back, outside its own promise.
  Mutual,
  /// And it does so from something that it holds in its state.
  Owned
};

struct Link {
  Evidence Strength = Evidence::None;
  /// In the child's promise, in words.
  uint8_t Offset = 0;
};

/// What a frame has, and does, at one value of its index.
struct Waiting {
  bool CanHaveParent = true;
  bool CanHaveChild = true;
  bool AwaitsTask = false;
  std::vector<Range> Held, Operands;
};

Waiting describe(const Coroutine &Coro, ArrayRef<StateId> States) {
  Waiting Made{.CanHaveParent = false, .CanHaveChild = false};
  for (StateId Id : States) {
    const State &At = Coro.States[Id];
    // A generator at a yield still remembers its last consumer.
    Made.CanHaveParent |= At.Kind != StateKind::Yield;
    Made.CanHaveChild |= At.Kind != StateKind::Initial;
    Made.AwaitsTask |= any_of(Coro.Calls, [&](const CoroutineCall &Each) {
      return Each.AwaitedAt == Id;
    });
    for (const Holding &Each : At.Holds) {
      const Slot &Place = Coro.Layout->Slots[Each.Place];
      Range Bytes{Place.Offset, Place.Offset + Place.Size};
      if (Each.Role != SlotRole::Dead)
        Made.Held.push_back(Bytes);
      if (Each.Occupant && Coro.Variables[*Each.Occupant].OperandOf == Id)
        Made.Operands.push_back(Bytes);
    }
  }
  return Made;
}

bool anyContains(ArrayRef<Range> Ranges, uint64_t Offset) {
  return any_of(Ranges,
                [&](const Range &Each) { return Each.contains(Offset); });
}

class Linker {
public:
  explicit Linker(Frames &Found)
      : Found(Found), All(Found.All), Links(All.size()), HasChild(All.size()) {
    for (const CoroutineCode &Code : Found.Program.Coroutines) {
      std::vector<Waiting> &Own = ByIndex.emplace_back();
      for (const auto &[Index, States] : Code.States)
        if (Index <= UINT16_MAX) {
          Own.resize(Index + 1);
          Own.back() = describe(*Code.Analysed, States);
        }
    }
  }

  void run() {
    std::vector<FrameId> ByHandle;
    for (FrameId Id = 0; Id < All.size(); ++Id) {
      if (isActive(Id) && waitingOf(Id).CanHaveParent)
        chooseParent(Id);
      if (Links[Id].Strength > Evidence::Handle)
        HasChild[All[Id].Parent] = true;
      else if (Links[Id].Strength == Evidence::Handle)
        ByHandle.push_back(Id);
    }
    for (FrameId Id : ByHandle)
      if (HasChild[All[Id].Parent])
        unlink(Id);
    for (FrameId Id : ByHandle)
      if (All[Id].Parent != NoFrame)
        HasChild[All[Id].Parent] = true;
    linkThroughSharedState();
    breakCycles();
    for (auto [Each, Own] : zip_equal(All, Links)) {
      if (Each.Parent == NoFrame)
        continue;
      Each.IsParentInferred = Own.Strength < Evidence::Mutual;
      // A parent that resumes its child by a call stays on the thread's stack.
      if (FoundFrame &Parent = All[Each.Parent];
          Parent.IsRunning && isNumbered(Parent))
        Parent.IsRunning = false;
    }
  }

private:
  bool isActive(FrameId Id) const {
    return !All[Id].IsFreed && !All[Id].IsFinished;
  }

  bool isNumbered(const FoundFrame &Each) const {
    const CoroutineCode &Code = Found.codeOf(Each);
    return !Code.Analysed || !Code.statesAt(Each.Index).empty();
  }

  const Waiting &waitingOf(FrameId Id) const {
    const std::vector<Waiting> &Own = ByIndex[All[Id].Code];
    return All[Id].Index < Own.size() && !All[Id].IsRunning ? Own[All[Id].Index]
                                                            : Unknown;
  }

  void unlink(FrameId Id) {
    All[Id].Parent = NoFrame;
    Links[Id] = {};
  }

  void forEachInPromise(FrameId Id, auto Visit) const {
    Range Promise = Found.codeOf(All[Id]).Promise;
    Found.forEachPointer(Id, [&](uint64_t Offset, uint64_t Value) {
      if (Promise.contains(Offset))
        Visit(Offset, Value);
    });
  }

  /// As a handle does, or a pointer to the promise or to a base of it.
  bool namesFrame(uint64_t Value, FrameId Id) const {
    uint64_t Offset = Value - All[Id].Address;
    return Offset == 0 || Found.codeOf(All[Id]).Promise.contains(Offset);
  }

  Evidence weigh(FrameId Child, FrameId Parent, uint64_t Value) const {
    const Waiting &State = waitingOf(Parent);
    if (!isActive(Parent) || !State.CanHaveChild ||
        (All[Parent].IsRunning && !All[Child].IsRunning))
      return Evidence::None;
    if (All[Child].IsElided && All[Child].Host == Parent)
      return Evidence::Owned;
    const CoroutineCode &Code = Found.codeOf(All[Parent]);
    Evidence Best = Evidence::None;
    Found.forEachPointer(Parent, [&](uint64_t Offset, uint64_t Back) {
      if (namesFrame(Back, Child) &&
          !(Code.Analysed && Code.Promise.contains(Offset)))
        Best =
            std::max(Best, anyContains(State.Held, Offset) ? Evidence::Owned
                                                           : Evidence::Mutual);
    });
    if (Best != Evidence::None || All[Parent].IsRunning)
      return Best;
    if (anyContains(State.Operands, Value - All[Parent].Address))
      return Evidence::Operand;
    // Siblings in a list mostly run the same code.
    if (Found.codeOf(All[Child]).Analysed && namesFrame(Value, Parent) &&
        All[Child].Code != All[Parent].Code && State.AwaitsTask)
      return Evidence::Handle;
    return Evidence::None;
  }

  void chooseParent(FrameId Id) {
    forEachInPromise(Id, [&](uint64_t Offset, uint64_t Value) {
      FrameId Other = Found.frameAt(Value, Id);
      if (Other == NoFrame || Other == Id)
        return;
      if (Evidence Strength = weigh(Id, Other, Value);
          Strength > Links[Id].Strength) {
        All[Id].Parent = Other;
        Links[Id] = {Strength, static_cast<uint8_t>(std::min<uint64_t>(
                                   Offset / WordSize, UINT8_MAX))};
      }
    });
  }

  /// In the style of futures, a promise and the frame that awaits it both point
  /// to one object, which no other does.
  void linkThroughSharedState() {
    using Holder = std::pair<uint64_t, FrameId>;
    std::vector<Holder> Awaited, Promised;
    for (FrameId Id = 0; Id < All.size(); ++Id)
      if (!HasChild[Id] && isActive(Id) && waitingOf(Id).AwaitsTask)
        Found.forEachPointer(Id, [&](uint64_t Offset, uint64_t Value) {
          if (anyContains(waitingOf(Id).Held, Offset))
            Awaited.emplace_back(Value, Id);
        });
    if (Awaited.empty())
      return;
    for (FrameId Id = 0; Id < All.size(); ++Id)
      if (isActive(Id))
        forEachInPromise(Id, [&](uint64_t, uint64_t Value) {
          Promised.emplace_back(Value, Id);
        });
    for (std::vector<Holder> *Side : {&Awaited, &Promised}) {
      sort(*Side);
      Side->erase(unique(*Side), Side->end());
    }
    auto Only = [](const std::vector<Holder> &Side, uint64_t Value) {
      auto Equal = std::ranges::equal_range(Side, Value, {}, &Holder::first);
      return Equal.size() == 1 ? Equal.front().second : NoFrame;
    };
    for (auto [Value, Parent] : Awaited)
      if (FrameId Child = Only(Promised, Value);
          Child != NoFrame && Child != Parent && All[Child].Parent == NoFrame &&
          Only(Awaited, Value) == Parent && waitingOf(Child).CanHaveParent &&
          Found.frameAt(Value, Parent) == NoFrame) {
        All[Child].Parent = Parent;
        Links[Child] = {Evidence::Handle};
        HasChild[Parent] = true;
      }
  }

  /// Drops each cycle's weakest link. Among equals, a promise's link to its
  /// parent comes before whatever was mistaken for one.
  void breakCycles() {
    enum class Mark : uint8_t { New, OnPath, Done };
    std::vector<Mark> Marks(All.size());
    auto Rank = [&](FrameId Id) {
      return std::pair(Links[Id].Strength, -Links[Id].Offset);
    };
    std::vector<FrameId> Path;
    for (FrameId First = 0; First < All.size(); ++First) {
      // Each frame of a cycle has both a parent and a child.
      if (!HasChild[First] || Links[First].Strength == Evidence::None)
        continue;
      FrameId Id = First;
      for (Path.clear(); Id != NoFrame && Marks[Id] == Mark::New;
           Id = All[Id].Parent) {
        Marks[Id] = Mark::OnPath;
        Path.push_back(Id);
      }
      if (Id != NoFrame && Marks[Id] == Mark::OnPath)
        unlink(*std::ranges::min_element(find(Path, Id), Path.end(), {}, Rank));
      for (FrameId Each : Path)
        Marks[Each] = Mark::Done;
    }
  }

  Frames &Found;
  std::vector<FoundFrame> &All;
  std::vector<Link> Links;
  std::vector<bool> HasChild;
  /// By FoundFrame::Code, and then by FoundFrame::Index.
  std::vector<std::vector<Waiting>> ByIndex;
  Waiting Unknown;
};

} // namespace

void findParents(Frames &Found) { Linker(Found).run(); }

} // namespace awaitlens::inspect
