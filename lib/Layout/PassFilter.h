// Spares the optimiser the work that cannot change a wanted frame.
#ifndef AWAITLENS_LAYOUT_PASSFILTER_H
#define AWAITLENS_LAYOUT_PASSFILTER_H

#include "llvm/ADT/ArrayRef.h"
#include <memory>
#include <string>

namespace llvm {
class Module;
class PassInstrumentationCallbacks;
} // namespace llvm

namespace awaitlens {

/// The module stays whole, since inlining depends on how often a function is
/// used, but it is of no use as a program afterwards.
class PassFilter {
public:
  /// Wanted holds the symbols of coroutines. Without SkipFunctions only the
  /// passes after the last split are left out.
  PassFilter(llvm::Module &Code, llvm::ArrayRef<std::string> Wanted,
             bool SkipFunctions);
  ~PassFilter();

  /// The filter must outlive the pipeline's run.
  void install(llvm::PassInstrumentationCallbacks &Callbacks);
  /// True if the optimiser turned an indirect call into a call of a skipped
  /// function, so that the frames may not be the compiler's.
  bool skippedTooMuch() const;

private:
  class Progress;
  std::unique_ptr<Progress> State;
};

} // namespace awaitlens

#endif
