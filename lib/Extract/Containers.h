// Which operations invalidate what, for the standard owners and their kin.
#ifndef AWAITLENS_EXTRACT_CONTAINERS_H
#define AWAITLENS_EXTRACT_CONTAINERS_H

#include "Flow/Loan.h"
#include <optional>

namespace awaitlens {

struct OwnerOperation {
  /// With the marks that limit it. Absent when every borrow stays valid.
  std::optional<flow::Marks> Invalidates;
  /// It invalidates only when the capacity runs out.
  bool Grows = false;
  /// It keeps its arguments.
  bool Inserts = false;
  /// It gives up some of what it held.
  bool Removes = false;
};

/// Both are unqualified names, such as "vector" and "operator+=".
OwnerOperation describeOperation(llvm::StringRef Class, llvm::StringRef Method);
/// Whether end() stays valid while elements come and go.
bool hasStableEnd(llvm::StringRef Class);

} // namespace awaitlens

#endif
