#include "Layout/Printed/PrintedSnapshot.h"

#include "Layout/Tags.h"

using namespace llvm;

namespace awaitlens {
namespace {

bool isRecomputable(const ListedValue &Value) {
  return Value.isCast() ||
         is_contained(
             {"getelementptr", "icmp", "fcmp", "select", "add",  "fadd",
              "sub",           "fsub", "mul",  "fmul",   "udiv", "sdiv",
              "fdiv",          "urem", "srem", "frem",   "shl",  "lshr",
              "ashr",          "and",  "or",   "xor"},
             Value.Opcode);
}

struct StretchRange {
  unsigned First = 0;
  unsigned Last = 0;
};

} // namespace

void PrintedSnapshot::addNode(const ListedValue &Value,
                              const TaggedListing &Tagged, unsigned Own) {
  if (!Value.Name.empty())
    Numbers[Value.Name] = Nodes.size();
  Listed.push_back(&Value);
  Node &Added = Nodes.emplace_back();
  Added.InStretch = Stretches.empty() ? 0 : Stretches.size() - 1;
  Added.InMemory = Value.Opcode.empty() ? Value.Rest.contains("byval(")
                                        : Value.Opcode == "alloca";
  Added.Recomputable = isRecomputable(Value);
  if (std::optional<CellId> Named = cellInName(Value.Name);
      Named && Value.Opcode != "getelementptr")
    Added.Cells.push_back(*Named);
  if (auto Number = numberInName(TagKind::Value, Value.Name)) {
    const auto &[Function, Where] = Tagged.Origins[*Number];
    // The call through which a value was inlined is not printed.
    if (Function == Own)
      Added.Where = Where;
    else
      Added.Function = Function;
  }
  StringRef Callee = Value.callee();
  Added.StartsLifetime = Callee.starts_with("llvm.lifetime.start");
  if (Callee == "llvm.coro.suspend")
    suspend({Added.Where, Value.operands().back() == "i1 true"});
}

void PrintedSnapshot::addCell(const CellRecord &Record) {
  for (StringRef Name : namesIn(Record.Operand, '%'))
    if (auto Found = Numbers.find(Name); Found != Numbers.end()) {
      std::vector<CellId> &Cells = Nodes[Found->second].Cells;
      bool IsObject = Listed[Found->second]->Opcode == "alloca";
      if (IsObject == Record.IsAddress && !is_contained(Cells, Record.Id))
        Cells.push_back(Record.Id);
    }
}

PrintedSnapshot::PrintedSnapshot(const ListedFunction &Coroutine,
                                 const TaggedListing &Tagged) {
  unsigned Own = Tagged.Coroutines.lookup(Coroutine.Symbol);
  StringMap<StretchRange> Ranges;
  for (const ListedValue &Incoming : Coroutine.Arguments)
    addNode(Incoming, Tagged, Own);
  for (const ListedBlock &Block : Coroutine.Blocks) {
    Ranges[Block.Name].First = Stretches.size();
    Stretches.emplace_back();
    for (const ListedValue &Each : Block.Values)
      if (!Each.isDebugRecord())
        addNode(Each, Tagged, Own);
    Ranges[Block.Name].Last = Stretches.size() - 1;
  }
  for (const CellRecord &Each : readCellRecords(Coroutine, Own))
    addCell(Each);

  for (unsigned User = Coroutine.Arguments.size(); User < Nodes.size();
       ++User) {
    const ListedValue &Value = *Listed[User];
    bool IsMerge = Value.Opcode == "phi";
    SmallVector<StringRef> Names = namesIn(Value.Rest, '%');
    for (auto [Position, Name] : enumerate(Names)) {
      if (auto Block = Ranges.find(Name); Block != Ranges.end() && !IsMerge)
        Stretches[Block->second.First].Predecessors.push_back(
            Nodes[User].InStretch);
      auto Operand = Numbers.find(Name);
      if (Operand == Numbers.end())
        continue;
      connect(Operand->second, User,
              IsMerge && Position + 1 < Names.size()
                  ? Ranges.lookup(Names[Position + 1]).Last
                  : Nodes[User].InStretch);
      if (is_contained({"inttoptr", "ptrtoint", "bitcast", "zext"},
                       Value.Opcode))
        inheritCells(Operand->second, User);
    }
  }
  findLoops();
}

} // namespace awaitlens
