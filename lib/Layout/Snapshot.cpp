#include "Layout/Snapshot.h"

#include "llvm/ADT/SCCIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/DerivedTypes.h"

namespace {
struct Vertex {
  llvm::SmallVector<Vertex *, 2> Successors;
};
} // namespace

// NOLINTBEGIN(readability-identifier-naming): LLVM's interface
template <> struct llvm::GraphTraits<Vertex *> {
  using NodeRef = Vertex *;
  using ChildIteratorType = Vertex **;
  static NodeRef getEntryNode(NodeRef Entry) { return Entry; }
  static Vertex **child_begin(NodeRef Of) { return Of->Successors.begin(); }
  static Vertex **child_end(NodeRef Of) { return Of->Successors.end(); }
};
// NOLINTEND(readability-identifier-naming)

using namespace llvm;

namespace awaitlens {
namespace {

/// How many neighbours to look at for a value that has no position itself.
constexpr size_t MostNeighbours = 64;

std::string inWords(const Type &Stored) {
  if (Stored.isPointerTy())
    return "pointer";
  if (Stored.isIntegerTy(1))
    return "bool";
  if (Stored.isIntegerTy())
    return std::to_string(Stored.getIntegerBitWidth()) + "-bit integer";
  if (Stored.isFloatingPointTy())
    return "floating-point number";
  return Stored.isVectorTy() ? "vector register" : "aggregate";
}

} // namespace

bool holdsPointer(const Type &Type) {
  return Type.isPointerTy() || any_of(Type.subtypes(), [](llvm::Type *Part) {
           return holdsPointer(*Part);
         });
}

void Snapshot::suspend(ObservedSuspension Added) {
  unsigned Last = Stretches.size() - 1;
  Stretches.push_back({{Last}, Suspensions.size(), std::nullopt});
  Suspensions.push_back(Added);
}

void Snapshot::connect(unsigned Operand, unsigned User, unsigned InStretch) {
  Nodes[User].Operands.push_back(Operand);
  Nodes[Operand].Uses.push_back({User, InStretch});
}

void Snapshot::inheritCells(unsigned Operand, unsigned Cast) {
  if (Nodes[Operand].Cells.empty() && !Nodes[Operand].InMemory)
    Nodes[Operand].Cells = Nodes[Cast].Cells;
}

void Snapshot::findLoops() {
  std::vector<Vertex> Graph(Stretches.size());
  for (auto [Each, Own] : zip_equal(Stretches, Graph))
    for (unsigned Before : Each.Predecessors)
      Graph[Before].Successors.push_back(&Own);
  for (auto Cycle = scc_begin(Graph.data()); !Cycle.isAtEnd(); ++Cycle) {
    if (!Cycle.hasCycle())
      continue;
    std::vector<unsigned> &Inside = Loops.emplace_back();
    for (const Vertex *Member : *Cycle) {
      Stretch &Each = Stretches[Member - Graph.data()];
      Each.Loop = Loops.size() - 1;
      if (Each.Resumes)
        Inside.push_back(*Each.Resumes);
    }
  }
}

const Snapshot::Node *Snapshot::nearestSource(unsigned Number,
                                              Relation Direction) const {
  SetVector<unsigned> Seen;
  Seen.insert(Number);
  for (size_t Next = 0; Next < std::min(Seen.size(), MostNeighbours); ++Next) {
    const Node &Current = Nodes[Seen[Next]];
    if (Current.hasSource())
      return &Current;
    if (Direction == Relation::ComputedFrom)
      Seen.insert_range(Current.Operands);
    else
      for (const Use &Each : Current.Uses)
        Seen.insert(Each.User);
  }
  return nullptr;
}

std::vector<unsigned> Snapshot::crossedSuspensions(unsigned Number) const {
  SetVector<unsigned> Values, LiveAtStart;
  auto Reach = [&](unsigned Each) {
    if (Each != Nodes[Number].InStretch)
      LiveAtStart.insert(Each);
  };
  Values.insert(Number);
  for (size_t Next = 0; Next < Values.size(); ++Next)
    for (const Use &Each : Nodes[Values[Next]].Uses) {
      Reach(Each.InStretch);
      if (Nodes[Each.User].Recomputable)
        Values.insert(Each.User);
    }
  std::vector<unsigned> Crossed;
  for (size_t Next = 0; Next < LiveAtStart.size(); ++Next) {
    const Stretch &Current = Stretches[LiveAtStart[Next]];
    if (Current.Resumes)
      Crossed.push_back(*Current.Resumes);
    for_each(Current.Predecessors, Reach);
  }
  return Crossed;
}

std::vector<unsigned> Snapshot::loopSuspensions(const Node &Object) const {
  for (const Use &Each : Object.Uses)
    if (std::optional<unsigned> Loop = Stretches[Each.InStretch].Loop;
        Loop && Nodes[Each.User].StartsLifetime)
      return Loops[*Loop];
  return {};
}

StoredValue Snapshot::describe(unsigned Number) const {
  const Node &Stored = Nodes[Number];
  StoredValue Described;
  Described.Elision = Stored.Elision;
  Described.InMemory = Stored.InMemory;
  Described.Type = inWords(*Stored.Type);
  Described.HoldsPointer = holdsPointer(*Stored.Type);
  Described.Across =
      Stored.InMemory ? loopSuspensions(Stored) : crossedSuspensions(Number);
  for (Relation Direction : {Relation::ComputedFrom, Relation::ComputedFor})
    if (const Node *Source = nearestSource(Number, Direction)) {
      Described.Link = Source == &Stored ? Relation::Is : Direction;
      Described.Cells = Source->Cells;
      Described.Where = Source->Where;
      Described.Function = Source->Function;
      break;
    }
  return Described;
}

} // namespace awaitlens
