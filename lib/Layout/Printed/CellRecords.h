// Debug records that follow a coroutine's cells into registers in another
// Clang. A printed function names its metadata only by numbers, which change.
// So each cell has a place of its own, and a second record at that place, the
// label, spells the cell's id in its expression, which is printed inline.
#ifndef AWAITLENS_LAYOUT_PRINTED_CELLRECORDS_H
#define AWAITLENS_LAYOUT_PRINTED_CELLRECORDS_H

#include "Layout/Printed/Listing.h"
#include "llvm/ADT/Twine.h"

namespace awaitlens {

enum class RecordForm { Intrinsic, Record };

/// Scope is the number of the coroutine's DISubprogram. Each text goes after
/// the instruction that makes the value.
class RecordWriter {
public:
  RecordWriter(RecordForm Form, unsigned NextNode)
      : Form(Form), NextNode(NextNode) {}

  std::string followCell(CellId Id, uint64_t Size, unsigned Scope);
  /// Operand is the result of llvm.coro.size, with its type.
  std::string followFrameSize(unsigned Function, llvm::StringRef Operand,
                              unsigned Scope);
  /// Goes before the llvm.coro.save of a suspension at Where.
  std::string markSuspension(unsigned Function, Point Where, unsigned Scope);
  /// For the end of the module.
  std::string definitions() const;

private:
  unsigned addNode(const llvm::Twine &Text);
  unsigned addPlace(unsigned Scope);
  std::string record(llvm::StringRef Kind, llvm::StringRef Operand,
                     uint64_t Size, std::optional<CellId> Label, unsigned Scope,
                     unsigned Place);

  RecordForm Form;
  unsigned NextNode;
  std::string Nodes;
};

struct CellRecord {
  CellId Id;
  /// With its type.
  llvm::StringRef Operand;
  /// The operand is the cell's address, and not its value.
  bool IsAddress = false;
};

/// Those of Function's own cells that need no computation.
std::vector<CellRecord> readCellRecords(const ListedFunction &Printed,
                                        unsigned Function);
/// What operator new receives, after the split. Empty if nothing uses it.
std::optional<uint64_t> readFrameSize(const ListedFunction &Printed,
                                      unsigned Function);

/// The place that markSuspension gave, if Listed is such a record.
std::optional<Point> readSuspensionMark(const ListedValue &Listed,
                                        unsigned Function);

} // namespace awaitlens

#endif
