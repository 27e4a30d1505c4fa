#include "Layout/TakeSnapshot.h"

#include "llvm/IR/CFG.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Coroutines/CoroInstr.h"

using namespace llvm;

namespace awaitlens {
namespace {

/// LLVM cuts a name at twice this, and the split's suffix must not be lost.
constexpr size_t LongestName = 512;

class Builder {
  using Node = Snapshot::Node;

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
    Built.findLoops();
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
    if (Original.getType()->isVoidTy())
      return Added;
    Added.Cells = Held.lookup(&Original);
    Added.Elision = numberInName(TagKind::Elision, Original.getName());
    std::optional<CellId> Named = cellInName(Original.getName());
    if (Named && !isa<GetElementPtrInst>(Original) &&
        !is_contained(Added.Cells, *Named))
      Added.Cells.push_back(*Named);
    measure(Added, Original);
    Original.setName(numberTag(TagKind::Value, Number) +
                     Original.getName().take_front(LongestName).str());
    return Added;
  }

  void measure(Node &Added, Value &Original) const {
    const DataLayout &Sizes = Coroutine.getDataLayout();
    Type *Stored = Original.getType();
    auto *Incoming = dyn_cast<Argument>(&Original);
    auto *Object = dyn_cast<AllocaInst>(&Original);
    Added.InMemory = Object || (Incoming && Incoming->hasByValAttr());
    if (Added.InMemory)
      Stored =
          Object ? Object->getAllocatedType() : Incoming->getParamByValType();
    Added.Type = Stored;
    if (auto Size = Object ? Object->getAllocationSize(Sizes) : std::nullopt)
      Added.Size = Size->getKnownMinValue();
    else if (Stored->isSized())
      Added.Size = Sizes.getTypeAllocSize(Stored).getKnownMinValue();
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
      if (auto *Suspend = dyn_cast<CoroSuspendInst>(&Each))
        Built.suspend({Added.Where, Suspend->isFinal()});
      else if (auto *Call = dyn_cast<IntrinsicInst>(&Each))
        Added.StartsLifetime =
            Call->getIntrinsicID() == Intrinsic::lifetime_start;
    }
    Ranges[&Block].Last = Built.Stretches.size() - 1;
  }

  void connect(Instruction &User) {
    unsigned Number = Numbers.at(&User);
    if (isa<IntToPtrInst, PtrToIntInst, BitCastInst, ZExtInst>(User))
      if (auto Source = Numbers.find(User.getOperand(0));
          Source != Numbers.end())
        Built.inheritCells(Source->second, Number);
    auto *Merge = dyn_cast<PHINode>(&User);
    for (llvm::Use &Operand : User.operands()) {
      auto Found = Numbers.find(Operand.get());
      if (Found != Numbers.end())
        Built.connect(Found->second, Number,
                      Merge ? Ranges[Merge->getIncomingBlock(Operand)].Last
                            : Built.Nodes[Number].InStretch);
    }
  }

  Snapshot &Built;
  Function &Coroutine;
  const FunctionIndex &Functions;
  DenseMap<const Value *, std::vector<CellId>> Held;
  DenseMap<const Value *, unsigned> Numbers;
  DenseMap<const BasicBlock *, StretchRange> Ranges;
};

} // namespace

Snapshot takeSnapshot(Function &Coroutine, const FunctionIndex &Functions) {
  Snapshot Built;
  Builder(Built, Coroutine, Functions).run();
  return Built;
}

void restoreNames(Function &Split) {
  auto Restore = [](Value &Each) {
    if (numberInName(TagKind::Value, Each.getName()))
      Each.setName(Each.getName().drop_front().split('#').second.str());
  };
  for_each(Split.args(), Restore);
  for_each(instructions(Split), Restore);
}

} // namespace awaitlens
