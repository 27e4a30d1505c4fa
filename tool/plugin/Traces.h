// Keeps what the plugin adds to the IR out of the compiler's output.
#ifndef AWAITLENS_TOOL_PLUGIN_TRACES_H
#define AWAITLENS_TOOL_PLUGIN_TRACES_H

#include "Layout/Observed.h"

namespace llvm {
class Module;
class PassBuilder;
} // namespace llvm

namespace awaitlens {

/// What naming a frame's slots needs, and the user did not ask for.
struct Additions {
  bool Positions = false;
  bool ValueNames = false;
};

/// Undoes the additions and the observer's tags.
void removeTraces(llvm::Module &Code, Additions Added,
                  const ObservedUnit &Seen);

/// Does so once the last frame is laid out, which is before a sanitizer copies
/// the names of variables into the program. Seen outlives the pipeline.
void removeTracesAfterSplitting(llvm::PassBuilder &Builder, Additions Added,
                                const ObservedUnit &Seen);

} // namespace awaitlens

#endif
