#include "Sizes/Graph.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"

namespace awaitlens {
namespace {

/// What a call costs along its heaviest chain.
struct Cost {
  uint64_t Bytes = 0;
  unsigned Allocations = 0;

  auto operator<=>(const Cost &) const = default;
  Cost operator+(const Cost &Other) const {
    return {Bytes + Other.Bytes, Allocations + Other.Allocations};
  }
};

struct Node;

/// A call, with the node that it leads to if that is known.
struct Step {
  const CoroutineCall *Call = nullptr;
  Node *To = nullptr;
};

/// The frame that a call starts, on its heaviest way.
struct Link {
  const Node *Started = nullptr;
  bool Elided = false;
  /// The call has other targets.
  bool Chosen = false;
};

/// A coroutine, or the routes of one key. Those are a node so that the edges do
/// not grow with the product of calls and targets.
struct Node {
  /// Absent for routes.
  std::optional<CoroutineId> Id;
  std::vector<Step> Steps;
  std::vector<Node *> Callees;
  /// Of the heaviest chain, without this coroutine's own frame.
  Cost Below;
  Link Next;
  /// For routes: the coroutines that they lead to.
  unsigned Targets = 1;
  bool Weighed = false;
  bool LowerBound = false;
  bool Unbounded = false;
};

} // namespace
} // namespace awaitlens

// NOLINTBEGIN(readability-identifier-naming): the names are GraphTraits'.
template <> struct llvm::GraphTraits<awaitlens::Node *> {
  using NodeRef = awaitlens::Node *;
  using ChildIteratorType = std::vector<NodeRef>::iterator;
  static NodeRef getEntryNode(NodeRef Root) { return Root; }
  static ChildIteratorType child_begin(NodeRef N) { return N->Callees.begin(); }
  static ChildIteratorType child_end(NodeRef N) { return N->Callees.end(); }
};
// NOLINTEND(readability-identifier-naming)

namespace awaitlens {
namespace {

class GraphBuilder {
public:
  explicit GraphBuilder(const Result &Analysed)
      : Coroutines(Analysed.Coroutines), Launches(Analysed.Launches),
        Nodes(Coroutines.size()) {
    for (auto [Id, Each] : llvm::enumerate(Coroutines)) {
      Nodes[Id].Id = Id;
      if (!Each.Symbol.empty())
        BySymbol[Each.Symbol].push_back(Id);
    }
    for (const Route &Each : Analysed.Routes)
      ByKey[Each.Key].Targets = 0;
    for (const Route &Each : Analysed.Routes)
      addStep(ByKey[Each.Key], Each.Target);
    for (auto [Caller, Each] : llvm::zip_equal(Nodes, Coroutines))
      for (const CoroutineCall &Call : Each.Calls)
        if (Call.AwaitedAt)
          addStep(Caller, Call);
  }

  AwaitGraph build() && {
    weighAll();
    addEdges();
    addEntries();
    return std::move(Graph);
  }

private:
  Node *resolve(const CoroutineCall &Call) {
    if (auto Found = BySymbol.find(Call.Symbol); Found != BySymbol.end()) {
      const std::vector<CoroutineId> &Ids = Found->second;
      if (Call.File.empty() && Ids.size() == 1)
        return &Nodes[Ids.front()];
      for (CoroutineId Id : Ids)
        if (Coroutines[Id].Where.File == Call.File)
          return &Nodes[Id];
    }
    auto Routes = ByKey.find(Call.Dispatch.value_or(Call.Symbol));
    return Routes == ByKey.end() ? nullptr : &Routes->second;
  }

  void addStep(Node &Caller, const CoroutineCall &Call) {
    if (Call.Kind == CallKind::Ordinary)
      return;
    Node *Callee = resolve(Call);
    Caller.Steps.push_back({&Call, Callee});
    if (Callee)
      Caller.Callees.push_back(Callee);
  }

  static Link follow(const CoroutineCall &Call, const Node &To) {
    if (To.Id)
      return {&To, Call.Elided};
    return {To.Next.Started, false, To.Targets > 1};
  }

  void addEdges() {
    for (auto [Id, Caller] : llvm::enumerate(Coroutines))
      for (const CoroutineCall &Call : Caller.Calls) {
        GraphEdge &Edge = Graph.Edges.emplace_back(
            GraphEdge{.Caller = CoroutineId(Id),
                      .CalleeName = Call.Name,
                      .Where = Call.Where,
                      .Awaited = Call.AwaitedAt.has_value(),
                      .Elided = Call.Elided,
                      .Kind = Call.Kind,
                      .Obstacles = Call.Obstacles});
        const Node *To = resolve(Call);
        if (!To)
          continue;
        Edge.Targets = To->Targets;
        if (const Node *Started = follow(Call, *To).Started)
          Edge.Callee = Started->Id;
        else if (!To->LowerBound)
          Edge.Kind = CallKind::Ordinary;
      }
  }

  Cost frameCost(CoroutineId Id) const {
    const std::optional<Frame> &Layout = Coroutines[Id].Layout;
    return Layout && Layout->Allocated ? Cost{Layout->Size, 1} : Cost{};
  }

  /// Components come callees first, so each is weighed from finished ones.
  void weighAll() {
    Node Root;
    for (Node &Each : Nodes)
      Root.Callees.push_back(&Each);
    for (Node &Each : llvm::make_second_range(ByKey))
      Root.Callees.push_back(&Each);
    for (auto Component = llvm::scc_begin(&Root); !Component.isAtEnd();
         ++Component) {
      if (Component->front() == &Root)
        continue;
      for (Node *Member : *Component)
        weigh(*Member);
      if (Component.hasCycle())
        addCycle(*Component);
    }
    llvm::sort(Graph.Cycles);
  }

  void weigh(Node &Caller) {
    Caller.LowerBound = Caller.Id && !Coroutines[*Caller.Id].Layout;
    llvm::DenseSet<const Node *> Counted;
    unsigned Targets = 0;
    for (auto [Call, To] : Caller.Steps) {
      Caller.LowerBound |= !To;
      if (!To || !To->Weighed) // The second closes a cycle.
        continue;
      Caller.LowerBound |= To->LowerBound;
      Caller.Unbounded |= To->Unbounded;
      Targets += Counted.insert(To).second ? To->Targets : 0;
      Link Taken = follow(*Call, *To);
      if (!Taken.Started)
        continue;
      // An elided frame is already part of its caller's.
      Cost Total = Taken.Started->Below +
                   (Taken.Elided ? Cost{} : frameCost(*Taken.Started->Id));
      if (!Caller.Next.Started || Total > Caller.Below) {
        Caller.Below = Total;
        Caller.Next = Taken;
      }
    }
    if (!Caller.Id)
      Caller.Targets = std::min<size_t>(Targets, Coroutines.size());
    Caller.Weighed = true;
  }

  void addCycle(const std::vector<Node *> &Members) {
    std::vector<CoroutineId> Cycle;
    for (Node *Member : Members)
      if (Member->Id)
        Cycle.push_back(*Member->Id);
      else // It may have come before some of its targets.
        weigh(*Member);
    // Ordinary functions that call each other make no frames by that.
    if (Cycle.empty())
      return;
    bool LowerBound = llvm::any_of(Members, std::mem_fn(&Node::LowerBound));
    for (Node *Member : Members) {
      Member->Unbounded = true;
      Member->LowerBound = LowerBound;
    }
    llvm::sort(Cycle);
    Graph.Cycles.push_back(std::move(Cycle));
  }

  void addEntry(const std::string &Caller, const CoroutineCall &Call) {
    const Node *To = resolve(Call);
    Link First = To ? follow(Call, *To) : Link{};
    if (Call.Kind == CallKind::Ordinary ||
        (To && !First.Started && !To->LowerBound))
      return;
    EntryPoint &Entry = Graph.Entries.emplace_back(
        EntryPoint{.Caller = Caller,
                   .Callee = Call.Name,
                   .Where = Call.Where,
                   .LowerBound = !To || To->LowerBound,
                   .Unbounded = To && To->Unbounded});
    if (!First.Started)
      return;
    Cost Own = frameCost(*First.Started->Id);
    Entry.PeakBytes = Own.Bytes + First.Started->Below.Bytes;
    Entry.Allocations =
        (First.Elided ? 0 : Own.Allocations) + First.Started->Below.Allocations;
    for (Link At = First; At.Started; At = At.Started->Next) {
      if (At.Elided)
        Entry.Elided.push_back(Entry.Chain.size());
      if (At.Chosen)
        Entry.Chosen.push_back(Entry.Chain.size());
      Entry.Chain.push_back(*At.Started->Id);
      const std::optional<Frame> &Layout =
          Coroutines[Entry.Chain.back()].Layout;
      Entry.Estimated |= Layout && Layout->Source == FrameSource::Estimate;
    }
  }

  void addEntries() {
    for (const Launch &Each : Launches)
      addEntry(Each.Caller, Each.Call);
    for (const Coroutine &Caller : Coroutines)
      for (const CoroutineCall &Call : Caller.Calls)
        if (!Call.AwaitedAt)
          addEntry(Caller.Name, Call);
    llvm::sort(Graph.Entries, [](const EntryPoint &A, const EntryPoint &B) {
      if (A.Unbounded != B.Unbounded || A.PeakBytes != B.PeakBytes)
        return std::tie(A.Unbounded, A.PeakBytes) >
               std::tie(B.Unbounded, B.PeakBytes);
      return std::tie(A.Where, A.Caller, A.Callee, A.Chain, A.Allocations) <
             std::tie(B.Where, B.Caller, B.Callee, B.Chain, B.Allocations);
    });
    // Instantiations of one caller often start the same coroutine.
    Graph.Entries.erase(llvm::unique(Graph.Entries), Graph.Entries.end());
  }

  const std::vector<Coroutine> &Coroutines;
  const std::vector<Launch> &Launches;
  std::vector<Node> Nodes;
  std::map<std::string, Node> ByKey;
  llvm::StringMap<std::vector<CoroutineId>> BySymbol;
  AwaitGraph Graph;
};

} // namespace

AwaitGraph buildAwaitGraph(const Result &Analysed) {
  return GraphBuilder(Analysed).build();
}

} // namespace awaitlens
