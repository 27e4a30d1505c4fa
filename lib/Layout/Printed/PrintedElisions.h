// Which calls another Clang elided. Its remarks name the callee but not the
// call, so the optimised module must show which calls still allocate.
#ifndef AWAITLENS_LAYOUT_PRINTED_PRINTEDELISIONS_H
#define AWAITLENS_LAYOUT_PRINTED_PRINTEDELISIONS_H

#include "Layout/Printed/TagListing.h"

namespace awaitlens {

/// Fills Seen.Elisions and Seen.Refusals. Log has the remarks.
void readPrintedElisions(llvm::StringRef Log, llvm::StringRef Optimised,
                         const TaggedListing &Tagged, ObservedUnit &Seen);

} // namespace awaitlens

#endif
