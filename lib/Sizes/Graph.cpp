#include "Sizes/Graph.h"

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

struct Node {
  CoroutineId Id = 0;
  std::vector<const GraphEdge *> Awaits;
  std::vector<Node *> Callees;
  /// Of the heaviest chain, without this coroutine's own frame.
  Cost Below;
  const Node *Next = nullptr;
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
  }

  AwaitGraph build() && {
    addEdges();
    weighAll();
    addEntries();
    return std::move(Graph);
  }

private:
  std::optional<CoroutineId> resolve(const CoroutineCall &Call) const {
    auto Found = BySymbol.find(Call.Symbol);
    if (Found == BySymbol.end())
      return std::nullopt;
    const std::vector<CoroutineId> &Ids = Found->second;
    if (Call.File.empty() && Ids.size() == 1)
      return Ids.front();
    for (CoroutineId Id : Ids)
      if (Coroutines[Id].Where.File == Call.File)
        return Id;
    return std::nullopt;
  }

  void addEdges() {
    for (auto [Id, Caller] : llvm::enumerate(Coroutines))
      for (const CoroutineCall &Call : Caller.Calls)
        Graph.Edges.push_back({.Caller = CoroutineId(Id),
                               .Callee = resolve(Call),
                               .CalleeName = Call.Name,
                               .Where = Call.Where,
                               .Awaited = Call.AwaitedAt.has_value(),
                               .Elided = Call.Elided});
    for (const GraphEdge &Edge : Graph.Edges) {
      if (!Edge.Awaited)
        continue;
      Nodes[Edge.Caller].Awaits.push_back(&Edge);
      if (Edge.Callee)
        Nodes[Edge.Caller].Callees.push_back(&Nodes[*Edge.Callee]);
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
    Caller.LowerBound = !Coroutines[Caller.Id].Layout;
    for (const GraphEdge *Edge : Caller.Awaits) {
      if (!Edge->Callee) {
        Caller.LowerBound = true;
        continue;
      }
      const Node &Callee = Nodes[*Edge->Callee];
      if (!Callee.Weighed) // The edge closes a cycle.
        continue;
      Caller.LowerBound |= Callee.LowerBound;
      Caller.Unbounded |= Callee.Unbounded;
      // An elided frame is already part of its caller's.
      Cost Total =
          Callee.Below + (Edge->Elided ? Cost{} : frameCost(Callee.Id));
      if (!Caller.Next || Total > Caller.Below) {
        Caller.Below = Total;
        Caller.Next = &Callee;
      }
    }
    Caller.Weighed = true;
  }

  void addCycle(const std::vector<Node *> &Members) {
    bool LowerBound = llvm::any_of(Members, std::mem_fn(&Node::LowerBound));
    std::vector<CoroutineId> &Cycle = Graph.Cycles.emplace_back();
    for (Node *Member : Members) {
      Member->Unbounded = true;
      Member->LowerBound = LowerBound;
      Cycle.push_back(Member->Id);
    }
    llvm::sort(Cycle);
  }

  void addEntry(const std::string &Caller, const CoroutineCall &Call) {
    EntryPoint &Entry = Graph.Entries.emplace_back();
    Entry.Caller = Caller;
    Entry.Callee = Call.Name;
    Entry.Where = Call.Where;
    std::optional<CoroutineId> Started = resolve(Call);
    if (!Started) {
      Entry.LowerBound = true;
      return;
    }
    const Node &First = Nodes[*Started];
    Cost Own = frameCost(*Started);
    Entry.PeakBytes = Own.Bytes + First.Below.Bytes;
    Entry.Allocations =
        (Call.Elided ? 0 : Own.Allocations) + First.Below.Allocations;
    Entry.LowerBound = First.LowerBound;
    Entry.Unbounded = First.Unbounded;
    for (const Node *Link = &First; Link; Link = Link->Next) {
      Entry.Chain.push_back(Link->Id);
      const std::optional<Frame> &Layout = Coroutines[Link->Id].Layout;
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
  llvm::StringMap<std::vector<CoroutineId>> BySymbol;
  AwaitGraph Graph;
};

} // namespace

AwaitGraph buildAwaitGraph(const Result &Analysed) {
  return GraphBuilder(Analysed).build();
}

} // namespace awaitlens
