// Reads one coroutine's frame from how another Clang printed it, just before
// and just after its split.
#ifndef AWAITLENS_LAYOUT_PRINTED_PRINTEDSPLIT_H
#define AWAITLENS_LAYOUT_PRINTED_PRINTEDSPLIT_H

#include "Layout/Printed/TagListing.h"

namespace awaitlens {

/// The compiler's own remark on a frame. Size is a multiple of Align.
struct FrameRemark {
  uint64_t Size = 0;
  uint64_t Align = 1;
};

struct PrintedUnit {
  const TaggedListing &Tagged;
  ListedTypes &Types;
  /// By symbol.
  llvm::StringMap<FrameRemark> Remarks;
  std::vector<Elision> Elisions;
};

/// Fails unless the fields that it finds fill the frame of the remark.
llvm::Expected<ObservedFrame> readPrintedSplit(const ListedFunction &Before,
                                               const ListedFunction &After,
                                               PrintedUnit &Unit);

} // namespace awaitlens

#endif
