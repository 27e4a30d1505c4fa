// A snapshot of a coroutine that another Clang printed before its split.
#ifndef AWAITLENS_LAYOUT_PRINTED_PRINTEDSNAPSHOT_H
#define AWAITLENS_LAYOUT_PRINTED_PRINTEDSNAPSHOT_H

#include "Layout/Printed/TagListing.h"
#include "Layout/Snapshot.h"

namespace awaitlens {

/// Its nodes have no types yet.
struct PrintedSnapshot : Snapshot {
  PrintedSnapshot(const ListedFunction &Coroutine, const TaggedListing &Tagged);

  /// By node.
  std::vector<const ListedValue *> Listed;
  /// The nodes, by their values' names.
  llvm::StringMap<unsigned> Numbers;

private:
  void addNode(const ListedValue &Value, const TaggedListing &Tagged,
               unsigned Own);
  void addCell(const CellRecord &Record);
};

} // namespace awaitlens

#endif
