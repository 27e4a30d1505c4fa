// From single frames to counts by coroutine, line and stack.
#include "Inspect/Stages.h"
#include "Report/Wording.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Demangle/Demangle.h"

using namespace llvm;

namespace awaitlens::inspect {
namespace {

using PlaceId = uint32_t;

/// The frames with the same code, status and index.
struct Place {
  const CoroutineCode *Code = nullptr;
  FrameStatus Status = FrameStatus::Suspended;
  ArrayRef<StateId> States;
  uint64_t Count = 0, Bytes = 0, Elided = 0, Uncertain = 0;
  uint64_t Leaked = 0, LeakedBytes = 0;
  Position Shown;
};

std::string functionName(const std::string &Symbol) {
  ItaniumPartialDemangler Demangler;
  if (Demangler.partialDemangle(Symbol.c_str()))
    return Symbol;
  std::unique_ptr<char, decltype(&std::free)> Printed(
      Demangler.getFunctionName(nullptr, nullptr), std::free);
  return Printed ? Printed.get() : Symbol;
}

CoroutineCount headingOf(const CoroutineCode &Code) {
  if (const Coroutine *Coro = Code.Analysed)
    return {Coro->label(), Coro->Symbol, Coro->Where, Coro->Layout->Size};
  return {functionName(Code.Symbol), Code.Symbol};
}

StateCount describe(const Coroutine &Coro, ArrayRef<StateId> States) {
  const State &First = Coro.States[States.front()];
  StateCount Made{States.front(), First.Where, describeState(First)};
  for (StateId Other : States.drop_front()) {
    const State &Each = Coro.States[Other];
    Made.Text += " or " + describeState(Each);
    if (Each.Where.Line != First.Where.Line)
      Made.Alternatives.push_back(Each.Where);
  }
  return Made;
}

std::vector<uint64_t> functionsOf(const CoroutineCode &Code) {
  if (Code.Ramp.size() == 0)
    return {Code.Resume};
  return {Code.Resume, Code.Ramp.Begin};
}

class Counter {
public:
  Counter(const Frames &Found, Snapshot &Out)
      : Found(Found), Out(Out), PlaceOf(Found.All.size()) {}

  void countPlaces() {
    DenseMap<uint64_t, PlaceId> Known;
    // Several copies of a coroutine's code are still one coroutine.
    std::map<std::tuple<const Coroutine *, StringRef, FrameStatus,
                        std::vector<StateId>>,
             PlaceId>
        Distinct;
    for (auto [Each, Id] : zip_equal(Found.All, PlaceOf)) {
      if (Each.IsFreed)
        continue;
      const CoroutineCode &Code = Found.codeOf(Each);
      auto [Entry, New] =
          Known.try_emplace(uint64_t{Each.Code} << 32 | Each.Index << 8 |
                            static_cast<unsigned>(Each.status()));
      if (New) {
        Place Made{&Code, Each.status()};
        if (Made.Status == FrameStatus::Suspended)
          Made.States = Code.statesAt(Each.Index);
        Entry->second = Distinct
                            .try_emplace({Code.Analysed, Code.Symbol,
                                          Made.Status, Made.States.vec()},
                                         Places.size())
                            .first->second;
        if (Entry->second == Places.size())
          Places.push_back(Made);
      }
      Id = Entry->second;
      bool HasSize = Code.Analysed || Each.Place == Placement::Exact;
      uint64_t Bytes = HasSize && !Each.IsElided ? Each.Size : 0;
      Place &Own = Places[Id];
      ++Own.Count;
      Own.Bytes += Bytes;
      Own.Elided += Each.IsElided;
      Own.Uncertain += Each.IsUncertain;
      Own.Leaked += isLeaked(Each);
      Own.LeakedBytes += isLeaked(Each) ? Bytes : 0;
    }
  }

  void countCoroutines(bool ListsVariables) {
    std::map<std::pair<StringRef, const Coroutine *>, std::vector<Place *>> By;
    for (Place &Each : Places)
      By[{Each.Code->Symbol, Each.Code->Analysed}].push_back(&Each);
    std::vector<std::vector<Place *>> Groups;
    append_range(Groups, make_second_range(By));
    std::ranges::stable_sort(Groups, std::greater(), [](const auto &Group) {
      std::pair<uint64_t, uint64_t> Sum;
      for (const Place *Each : Group)
        Sum = {Sum.first + Each->Bytes, Sum.second + Each->Count};
      return Sum;
    });
    for (std::vector<Place *> &Group : Groups) {
      std::ranges::sort(Group, {}, [](const Place *Each) {
        return std::pair(Each->Status, Each->States.vec());
      });
      Out.Coroutines.push_back(headingOf(*Group.front()->Code));
      for (Place *Each : Group)
        add(*Each, ListsVariables);
    }
    std::ranges::stable_sort(Out.Leaked, std::greater(), &Leak::Bytes);
  }

  void countStacks() {
    struct Node {
      uint32_t Outer;
      PlaceId At;
      bool IsParentInferred;
      uint64_t Count = 0;
    };
    constexpr uint32_t NoNode = UINT32_MAX;
    const std::vector<FoundFrame> &All = Found.All;
    std::vector<Node> Nodes;
    DenseMap<uint64_t, uint32_t> Known;
    std::vector<uint32_t> NodeOf(All.size(), NoNode);
    std::vector<bool> HasChild(All.size());
    for (const FoundFrame &Each : All)
      if (Each.Parent != NoFrame)
        HasChild[Each.Parent] = true;
    std::vector<FrameId> Path;
    for (FrameId Leaf = 0; Leaf < All.size(); ++Leaf) {
      if (All[Leaf].IsFreed || All[Leaf].IsFinished || HasChild[Leaf])
        continue;
      FrameId Id = Leaf;
      for (Path.clear(); Id != NoFrame && NodeOf[Id] == NoNode;
           Id = All[Id].Parent)
        Path.push_back(Id);
      uint32_t Outer = Id == NoFrame ? NoNode : NodeOf[Id];
      for (FrameId Each : reverse(Path)) {
        auto [Entry, New] = Known.try_emplace(
            uint64_t{Outer} << 32 | PlaceOf[Each], Nodes.size());
        if (New)
          Nodes.push_back({Outer, PlaceOf[Each], false});
        Outer = NodeOf[Each] = Entry->second;
        Nodes[Outer].IsParentInferred |= All[Each].IsParentInferred;
      }
      ++Nodes[Outer].Count;
    }
    for (auto [Innermost, Each] : enumerate(Nodes))
      if (Each.Count) {
        AsyncStack &Stack = Out.Stacks.emplace_back(Each.Count);
        for (uint32_t Id = Innermost; Id != NoNode; Id = Nodes[Id].Outer)
          Stack.Frames.push_back(
              {Places[Nodes[Id].At].Shown, Nodes[Id].IsParentInferred});
      }
    // The order must not depend on addresses.
    sort(Out.Stacks, [](const AsyncStack &Left, const AsyncStack &Right) {
      auto Key = [](const Position &At) {
        return std::tie(At.Coroutine, At.Status, At.State);
      };
      return Left.Count != Right.Count
                 ? Left.Count > Right.Count
                 : std::ranges::lexicographical_compare(
                       Left.Frames, Right.Frames, {}, Key, Key);
    });
  }

  void listFrames() {
    Out.Frames.emplace();
    for (auto [Each, At] : zip_equal(Found.All, PlaceOf))
      if (!Each.IsFreed)
        Out.Frames->push_back(
            {Places[At].Shown, Each.Address,
             Each.Parent == NoFrame
                 ? std::nullopt
                 : std::optional(Found.All[Each.Parent].Address),
             functionsOf(Found.codeOf(Each)), isLeaked(Each),
             Each.IsUncertain});
  }

private:
  static bool isLeaked(const FoundFrame &Each) {
    return !Each.IsReached && !Each.IsRunning;
  }

  /// To the last of the coroutines.
  void add(Place &At, bool ListsVariables) {
    CoroutineCount &Sum = Out.Coroutines.back();
    const Coroutine *Coro = At.Code->Analysed;
    At.Shown = {Sum.Name, static_cast<unsigned>(Out.Coroutines.size() - 1),
                At.Status};
    if (Coro && At.Status == FrameStatus::Finished)
      At.Shown.Where = Coro->End;
    if (!At.States.empty()) {
      At.Shown.State = Sum.States.size();
      StateCount &Added = Sum.States.emplace_back(describe(*Coro, At.States));
      Added.Count = At.Count;
      if (ListsVariables)
        Added.Variables = variablesAt(*At.Code, At.States);
      At.Shown.Where = Added.Where;
    }
    uint64_t Waste = Coro ? (At.Count - At.Elided) * Coro->Layout->waste() : 0;
    (At.Status == FrameStatus::Suspended ? Sum.Suspended
     : At.Status == FrameStatus::Running ? Sum.Running
                                         : Sum.Finished) += At.Count;
    Sum.Count += At.Count;
    Sum.Bytes += At.Bytes;
    Sum.Waste += Waste;
    Sum.Elided += At.Elided;
    Sum.Leaked += At.Leaked;
    Sum.Uncertain += At.Uncertain;
    Out.Count += At.Count;
    Out.Bytes += At.Bytes;
    Out.Waste += Waste;
    if (At.Leaked)
      Out.Leaked.push_back({At.Shown, At.Leaked, At.LeakedBytes});
  }

  const Frames &Found;
  Snapshot &Out;
  std::vector<Place> Places;
  std::vector<PlaceId> PlaceOf;
};

} // namespace

void countFrames(const Frames &Found, bool ListsFrames, Snapshot &Out) {
  Counter Counted(Found, Out);
  Counted.countPlaces();
  Counted.countCoroutines(ListsFrames);
  Counted.countStacks();
  if (ListsFrames)
    Counted.listFrames();
}

} // namespace awaitlens::inspect
