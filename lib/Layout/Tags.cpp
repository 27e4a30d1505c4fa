#include "Layout/Tags.h"

#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace awaitlens {
namespace {

/// Enough to reach the initialisation and the first consumer.
constexpr size_t MostUses = 8;

/// The local that the prologue copies an argument to.
AllocaInst *homeOf(Argument &Incoming) {
  Value *Current = &Incoming;
  while (Current->hasOneUser() && isa<CastInst>(Current->user_back()))
    Current = Current->user_back();
  for (User *Each : Current->users()) {
    auto *Store = dyn_cast<StoreInst>(Each);
    if (Store && Store->getValueOperand() == Current &&
        Store->getParent()->isEntryBlock())
      return dyn_cast<AllocaInst>(
          Store->getPointerOperand()->stripInBoundsConstantOffsets());
  }
  return nullptr;
}

class Tagger {
public:
  Tagger(Function &Tagged, unsigned Index) : Tagged(Tagged), Index(Index) {}

  FunctionCells run() {
    for (Argument &Incoming : Tagged.args())
      addArgument(Incoming);
    for (Instruction &Each : instructions(Tagged)) {
      if (isa<AllocaInst>(Each))
        add(Each);
      else
        noteUses(Each);
    }
    if (Tagged.isPresplitCoroutine() && Tagged.getSubprogram())
      addRecords();
    return {Tagged.getName().str(), std::move(Cells)};
  }

private:
  unsigned add(Value &Storage) {
    auto [Entry, New] = Indices.try_emplace(&Storage, Cells.size());
    if (!New)
      return Entry->second;
    Cell &Added = Cells.emplace_back();
    Added.Name = Storage.getName();
    if (auto *Local = dyn_cast<AllocaInst>(&Storage)) {
      if (auto Size = Local->getAllocationSize(Tagged.getDataLayout()))
        Added.Size = Size->getKnownMinValue();
      Added.Align = Local->getAlign().value();
      if (auto *Class = dyn_cast<StructType>(Local->getAllocatedType()))
        Added.TypeName = Class->hasName() ? Class->getName() : "";
    }
    Storage.setName(cellTag({Index, Entry->second}));
    return Entry->second;
  }

  void addArgument(Argument &Incoming) {
    Value *Home = Incoming.hasByValAttr() ? nullptr : homeOf(Incoming);
    unsigned Added = add(Home ? *Home : Incoming);
    Cells[Added].Incoming = true;
    if (Home)
      Incoming.setName(cellTag({Index, Added}));
  }

  void noteUses(Instruction &User) {
    Point Where = pointOf(User.getDebugLoc());
    for (Value *Operand : User.operands()) {
      auto Found =
          isa<AllocaInst>(Operand) ? Indices.find(Operand) : Indices.end();
      if (Found != Indices.end())
        noteUse(Cells[Found->second], Where, User.isLifetimeStartOrEnd());
    }
  }

  void addRecords() {
    DISubprogram *Scope = Tagged.getSubprogram();
    DIBuilder Builder(*Tagged.getParent(), /*AllowUnresolved=*/false);
    DILocation *Nowhere = DILocation::get(Tagged.getContext(), 0, 0, Scope);
    BasicBlock &Entry = Tagged.getEntryBlock();
    for (Instruction &Each : Entry) {
      if (!isa<AllocaInst>(Each))
        continue;
      uint64_t Bits = Cells[Indices.at(&Each)].Size * 8;
      DILocalVariable *Variable = Builder.createAutoVariable(
          Scope, Each.getName(), Scope->getFile(), 0,
          Builder.createBasicType("cell", Bits, dwarf::DW_ATE_unsigned));
      Builder.insertDeclare(&Each, Variable, Builder.createExpression(),
                            Nowhere, std::next(Each.getIterator()));
    }
  }

  Function &Tagged;
  unsigned Index;
  std::vector<Cell> Cells;
  DenseMap<const Value *, unsigned> Indices;
};

/// The value that a record says is the variable, or a piece of it.
const Value *describedValue(const DbgVariableRecord &Record) {
  if (Record.hasArgList() || Record.isKillLocation())
    return nullptr;
  const Value *Described = Record.getVariableLocationOp(0);
  const DIExpression *Expression = Record.getExpression();
  // An object is the variable only if the record gives its address. Otherwise
  // the variable points at it.
  if (isa<AllocaInst>(Described))
    return Record.isDbgDeclare() || Expression->isDeref() ? Described : nullptr;
  return Record.isDbgDeclare() || Expression->isComplex() ? nullptr : Described;
}

} // namespace

FunctionCells tagCells(Function &Function, unsigned Index) {
  return Tagger(Function, Index).run();
}

std::string cellTag(CellId Id) {
  return ("#" + Twine(Id.Function) + ":" + Twine(Id.Index) + "#").str();
}

void noteUse(Cell &Used, Point Where, bool MarksLifetime) {
  if (MarksLifetime) {
    if (!std::exchange(Used.HasLifetimeMarkers, true))
      Used.LifetimeStart = Where;
  } else if (Where && Used.Uses.size() < MostUses) {
    Used.Uses.push_back(Where);
  }
}

std::optional<CellId> cellInName(StringRef Name) {
  CellId Id;
  if (Name.consume_front("#") && !Name.consumeInteger(10, Id.Function) &&
      Name.consume_front(":") && !Name.consumeInteger(10, Id.Index))
    return Id;
  return std::nullopt;
}

DenseMap<const Value *, std::vector<CellId>>
takeCellRecords(Function &Coroutine) {
  DenseMap<const Value *, std::vector<CellId>> Held;
  for (Instruction &Each : instructions(Coroutine))
    for (DbgVariableRecord &Record :
         make_early_inc_range(filterDbgVars(Each.getDbgRecordRange()))) {
      std::optional<CellId> Id = cellInName(Record.getVariable()->getName());
      if (!Id)
        continue;
      if (const Value *Described = describedValue(Record))
        if (!is_contained(Held[Described], *Id))
          Held[Described].push_back(*Id);
      Record.eraseFromParent();
    }
  return Held;
}

std::string numberTag(TagKind Kind, unsigned Number) {
  return ("#" + Twine(static_cast<char>(Kind)) + Twine(Number) + "#").str();
}

std::optional<unsigned> numberInName(TagKind Kind, StringRef Name) {
  unsigned Number = 0;
  if (Name.consume_front("#") && Name.starts_with(static_cast<char>(Kind)) &&
      !Name.drop_front().consumeInteger(10, Number))
    return Number;
  return std::nullopt;
}

Point pointOf(const DILocation *Where) {
  return Where ? Point{Where->getLine(), Where->getColumn()} : Point{};
}

} // namespace awaitlens
