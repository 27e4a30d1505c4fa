#include "Layout/Snapshot.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Coroutines/CoroInstr.h"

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

class Snapshot::Builder {
public:
  Builder(Snapshot &Built, Function &Coroutine, const FunctionIndex &Functions)
      : Built(Built), Coroutine(Coroutine), Functions(Functions),
        Held(takeCellRecords(Coroutine)) {}

  void run() {
    for (Argument &Incoming : Coroutine.args())
      addNode(Incoming);
    for (BasicBlock &Block : Coroutine)
      addBlock(Block);
    for (BasicBlock &Block : Coroutine)
      for (BasicBlock *Before : predecessors(&Block))
        Built.Stretches[Ranges[&Block].First].Predecessors.push_back(
            Ranges[Before].Last);
    for (Instruction &Each : instructions(Coroutine))
      connect(Each);
    findLoops();
  }

private:
  struct StretchRange {
    unsigned First = 0;
    unsigned Last = 0;
  };

  Node &addNode(Value &Original) {
    unsigned Number = Built.Nodes.size();
    Numbers[&Original] = Number;
    Node &Added = Built.Nodes.emplace_back();
    Added.Type = Original.getType();
    if (Original.getType()->isVoidTy())
      return Added;
    Added.Cells = Held.lookup(&Original);
    Added.Elision = numberInName(TagKind::Elision, Original.getName());
    std::optional<CellId> Named = cellInName(Original.getName());
    if (Named && !isa<GetElementPtrInst>(Original) &&
        !is_contained(Added.Cells, *Named))
      Added.Cells.push_back(*Named);
    if (auto *Incoming = dyn_cast<Argument>(&Original))
      Added.InMemory = Incoming->hasByValAttr();
    Original.setName(numberTag(TagKind::Value, Number) +
                     Original.getName().str());
    return Added;
  }

  void locate(Node &Added, const DILocation *Where) const {
    if (!Where)
      return;
    if (Where->getInlinedAt()) {
      auto Found = Functions.find(Where->getScope()->getSubprogram());
      if (Found != Functions.end())
        Added.Function = Found->second;
    }
    while (Where->getInlinedAt())
      Where = Where->getInlinedAt();
    Added.Where = pointOf(Where);
  }

  void addBlock(BasicBlock &Block) {
    Ranges[&Block].First = Built.Stretches.size();
    Built.Stretches.emplace_back();
    for (Instruction &Each : Block) {
      Node &Added = addNode(Each);
      locate(Added, Each.getDebugLoc());
      Added.InStretch = Built.Stretches.size() - 1;
      Added.Recomputable =
          isa<CastInst, GetElementPtrInst, BinaryOperator, CmpInst, SelectInst>(
              Each);
      if (auto *Object = dyn_cast<AllocaInst>(&Each)) {
        Added.InMemory = true;
        Added.Type = Object->getAllocatedType();
      } else if (auto *Suspend = dyn_cast<CoroSuspendInst>(&Each)) {
        Built.Stretches.push_back(
            {{Added.InStretch}, Built.Suspensions.size(), std::nullopt});
        Built.Suspensions.push_back({Added.Where, Suspend->isFinal()});
      } else if (auto *Call = dyn_cast<IntrinsicInst>(&Each)) {
        Added.StartsLifetime =
            Call->getIntrinsicID() == Intrinsic::lifetime_start;
      }
    }
    Ranges[&Block].Last = Built.Stretches.size() - 1;
  }

  void connect(Instruction &User) {
    unsigned Number = Numbers.at(&User);
    // The split stores a cast's operand in place of its result.
    if (isa<IntToPtrInst, PtrToIntInst, BitCastInst, ZExtInst>(User))
      if (auto Source = Numbers.find(User.getOperand(0));
          Source != Numbers.end() &&
          Built.Nodes[Source->second].Cells.empty() &&
          !isa<AllocaInst>(Source->first))
        Built.Nodes[Source->second].Cells = Built.Nodes[Number].Cells;
    auto *Merge = dyn_cast<PHINode>(&User);
    for (llvm::Use &Operand : User.operands()) {
      auto Found = Numbers.find(Operand.get());
      if (Found == Numbers.end())
        continue;
      Built.Nodes[Number].Operands.push_back(Found->second);
      Built.Nodes[Found->second].Uses.push_back(
          {Number, Merge ? Ranges[Merge->getIncomingBlock(Operand)].Last
                         : Built.Nodes[Number].InStretch});
    }
  }

  void findLoops() {
    for (auto Cycle = scc_begin(&Coroutine); !Cycle.isAtEnd(); ++Cycle) {
      if (!Cycle.hasCycle())
        continue;
      std::vector<unsigned> &Inside = Built.Loops.emplace_back();
      for (BasicBlock *Block : *Cycle)
        for (unsigned Each = Ranges[Block].First; Each <= Ranges[Block].Last;
             ++Each) {
          Built.Stretches[Each].Loop = Built.Loops.size() - 1;
          if (std::optional<unsigned> Resumes = Built.Stretches[Each].Resumes)
            Inside.push_back(*Resumes);
        }
    }
  }

  Snapshot &Built;
  Function &Coroutine;
  const FunctionIndex &Functions;
  DenseMap<const Value *, std::vector<CellId>> Held;
  DenseMap<const Value *, unsigned> Numbers;
  DenseMap<const BasicBlock *, StretchRange> Ranges;
};

Snapshot::Snapshot(Function &Coroutine, const FunctionIndex &Functions) {
  Builder(*this, Coroutine, Functions).run();
}

void Snapshot::restoreNames(Function &Split) {
  auto Restore = [](Value &Each) {
    if (numberInName(TagKind::Value, Each.getName()))
      Each.setName(Each.getName().drop_front().split('#').second.str());
  };
  for_each(Split.args(), Restore);
  for_each(instructions(Split), Restore);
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
