#include "Layout/Printed/CellRecords.h"

#include "Layout/Tags.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace awaitlens {
namespace {

/// Only the back end reads it.
constexpr StringRef LabelKey = "DW_OP_LLVM_tag_offset, ";
/// In place of a cell's index.
constexpr unsigned FrameSize = ~0U, Suspension = ~1U;

struct ListedRecord {
  StringRef Operand, Expression, Place;
  bool IsDeclaration = false;
  std::optional<CellId> Label;
};

ListedRecord readRecord(const ListedValue &Listed) {
  ListedRecord Read{Listed.operands().front(),
                    Listed.Rest.split("!DIExpression(").second,
                    Listed.Rest.rsplit('!').second.rtrim(')'),
                    Listed.Text.split('(').first.ends_with("declare")};
  Read.Operand.consume_front("metadata ");
  if (std::optional<uint64_t> Id = numberAfter(Read.Expression, LabelKey))
    Read.Label = CellId{Hi_32(*Id), Lo_32(*Id)};
  return Read;
}

std::vector<ListedRecord> recordsOf(const ListedFunction &Printed) {
  std::vector<ListedRecord> Records;
  for (const ListedBlock &Block : Printed.Blocks)
    for (const ListedValue &Each : Block.Values)
      if (Each.isDebugRecord())
        Records.push_back(readRecord(Each));
  return Records;
}

} // namespace

unsigned RecordWriter::addNode(const Twine &Text) {
  Nodes += ("!" + Twine(NextNode) + " = " + Text + "\n").str();
  return NextNode++;
}

/// The records that passes derive keep only the scope and the inlined call of a
/// place. One in a scope without code would be dropped.
unsigned RecordWriter::addPlace(unsigned Scope) {
  unsigned Call =
      addNode(formatv("distinct !DILocation(line: 0, scope: !{})", Scope));
  return addNode(
      formatv("!DILocation(line: 0, scope: !{}, inlinedAt: !{})", Scope, Call));
}

std::string RecordWriter::record(StringRef Kind, StringRef Operand,
                                 uint64_t Size, std::optional<CellId> Label,
                                 unsigned Scope, unsigned Place) {
  unsigned Type = addNode(formatv(
      "!DIBasicType(name: \"cell\", size: {}, encoding: DW_ATE_unsigned)",
      Size * 8));
  unsigned Variable =
      addNode(formatv("!DILocalVariable(name: \"c{}\", scope: !{}, type: !{})",
                      Type, Scope, Type));
  std::string Expression;
  if (Label)
    Expression =
        (LabelKey + Twine(Make_64(Label->Function, Label->Index))).str();
  return formatv(Form == RecordForm::Record
                     ? "\n    #dbg_{}({}, !{}, !DIExpression({}), !{})"
                     : "\n  call void @llvm.dbg.{}(metadata {}, metadata !{}, "
                       "metadata !DIExpression({})), !dbg !{}",
                 Kind, Operand, Variable, Expression, Place);
}

std::string RecordWriter::followCell(CellId Id, uint64_t Size, unsigned Scope) {
  unsigned Place = addPlace(Scope);
  std::string Text = record("value", "i8 0", 1, Id, Scope, Place);
  return Text + record("declare", "ptr %\"" + cellTag(Id) + "\"", Size,
                       std::nullopt, Scope, Place);
}

std::string RecordWriter::followFrameSize(unsigned Function, StringRef Operand,
                                          unsigned Scope) {
  return record("value", Operand, sizeof(uint64_t), CellId{Function, FrameSize},
                Scope, addPlace(Scope));
}

std::string RecordWriter::markSuspension(unsigned Function, Point Where,
                                         unsigned Scope) {
  return record(
      "value", "i64 " + std::to_string(Make_64(Where.Line, Where.Column)),
      sizeof(uint64_t), CellId{Function, Suspension}, Scope, addPlace(Scope));
}

std::string RecordWriter::definitions() const {
  std::string Text = Nodes;
  if (Form == RecordForm::Intrinsic)
    for (StringRef Kind : {"declare", "value"})
      Text += formatv(
          "declare void @llvm.dbg.{}(metadata, metadata, metadata)\n", Kind);
  return Text;
}

std::vector<CellRecord> readCellRecords(const ListedFunction &Printed,
                                        unsigned Function) {
  std::vector<ListedRecord> Records = recordsOf(Printed);
  StringMap<CellId> Labels;
  for (const ListedRecord &Each : Records)
    if (Each.Label && Each.Label->Function == Function)
      Labels[Each.Place] = *Each.Label;
  std::vector<CellRecord> Read;
  for (const ListedRecord &Each : Records) {
    if (Each.Label || !Labels.contains(Each.Place))
      continue;
    CellRecord Added{Labels[Each.Place], Each.Operand, Each.IsDeclaration};
    bool IsComputed = false;
    for (StringRef Step : splitOperands(Each.Expression))
      if (Step == "DW_OP_deref" && !Added.IsAddress)
        Added.IsAddress = true;
      else
        IsComputed |= Step.starts_with("DW_") && Step != "DW_OP_LLVM_fragment";
    if (!IsComputed)
      Read.push_back(Added);
  }
  return Read;
}

std::optional<uint64_t> readFrameSize(const ListedFunction &Printed,
                                      unsigned Function) {
  for (const ListedRecord &Each : recordsOf(Printed))
    if (Each.Label == CellId{Function, FrameSize})
      return numberAfter(Each.Operand, " ");
  return std::nullopt;
}

std::optional<Point> readSuspensionMark(const ListedValue &Listed,
                                        unsigned Function) {
  ListedRecord Read = readRecord(Listed);
  std::optional<uint64_t> Where = numberAfter(Read.Operand, " ");
  if (!Where || Read.Label != CellId{Function, Suspension})
    return std::nullopt;
  return Point{Hi_32(*Where), Lo_32(*Where)};
}

} // namespace awaitlens
