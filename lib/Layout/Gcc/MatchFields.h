// Tells which part of the source each field of a GCC frame was made for.
#ifndef AWAITLENS_LAYOUT_GCC_MATCHFIELDS_H
#define AWAITLENS_LAYOUT_GCC_MATCHFIELDS_H

#include "Layout/FunctionSyntax.h"
#include "Layout/Gcc/DwarfFrames.h"

namespace awaitlens {

struct FieldOrigin {
  /// Several if they are temporaries of one type in one full expression, which
  /// the debug information does not tell apart.
  std::vector<const SourceObject *> Objects;
  /// For an awaiter or a temporary: an await of its full expression.
  const AwaitSyntax *Await = nullptr;
  bool IsAwaiter = false;
  /// What it is for, if GCC adds it for its own bookkeeping.
  std::string_view Purpose;
};

/// One for each field.
std::vector<FieldOrigin> matchFields(const std::vector<DwarfField> &Fields,
                                     const FunctionSyntax &Source);

} // namespace awaitlens

#endif
