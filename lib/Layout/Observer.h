// Watches Clang's own optimisation pipeline lay out the frames.
#ifndef AWAITLENS_LAYOUT_OBSERVER_H
#define AWAITLENS_LAYOUT_OBSERVER_H

#include "Layout/Observed.h"

namespace llvm {
class PassInstrumentationCallbacks;
} // namespace llvm

namespace awaitlens {

/// Fills Seen while the pipeline runs, and changes nothing in the code but the
/// names of its values. Slots can be named only if the module was emitted with
/// value names and with lines and columns.
void observeFrames(llvm::PassInstrumentationCallbacks &Callbacks,
                   ObservedUnit &Seen);

} // namespace awaitlens

#endif
