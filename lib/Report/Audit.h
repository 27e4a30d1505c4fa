// The table that `audit` prints.
#ifndef AWAITLENS_REPORT_AUDIT_H
#define AWAITLENS_REPORT_AUDIT_H

#include "Model/Result.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/raw_ostream.h"

namespace awaitlens {

enum class AuditOrder { Size, Floor, Waste };
constexpr auto spellings(AuditOrder) {
  return std::array{"size", "floor", "waste"};
}

struct AuditOptions {
  /// --sort
  AuditOrder Order = AuditOrder::Size;
  /// --top: the number of rows, or 0 for all.
  unsigned Top = 0;
  /// --filter: text that the name or the file contains. `*` is any text.
  std::string Filter;
  /// --system-headers
  bool Library = false;
  /// --instantiations: a row for each, in place of one for their template.
  bool Instantiations = false;
};

/// The rows that the table would have without its filter, and now has not.
size_t countFilteredOut(const Result &Document, const AuditOptions &Options);

/// Says what the sizes are true for, and what was assumed to get them.
void writeConditions(llvm::ArrayRef<Unit> Units, llvm::raw_ostream &OS);

/// Says what the sizes are for, with the units' notes, and says so when there
/// is no coroutine. Failed units are counted; their errors are not printed.
void writeAudit(const Result &Document, const AuditOptions &Options,
                llvm::raw_ostream &OS);

} // namespace awaitlens

#endif
