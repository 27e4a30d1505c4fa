// Spares the optimiser the work that cannot change a wanted frame.
#ifndef AWAITLENS_LAYOUT_PASSFILTER_H
#define AWAITLENS_LAYOUT_PASSFILTER_H

#include "llvm/ADT/ArrayRef.h"
#include <memory>
#include <string>

namespace llvm {
class Function;
class Module;
class PassInstrumentationCallbacks;
} // namespace llvm

namespace awaitlens {

/// The module stays whole, since inlining depends on how often a function is
/// used, but it is of no use as a program afterwards.
class PassFilter {
public:
  /// Wanted holds the symbols of coroutines.
  PassFilter(llvm::Module &Unoptimised, llvm::ArrayRef<std::string> Wanted);
  ~PassFilter();

  bool matters(const llvm::Function &Function) const;
  /// The filter must outlive the pipeline's run.
  void install(llvm::PassInstrumentationCallbacks &Callbacks);

private:
  struct Progress;
  std::unique_ptr<Progress> State;
};

} // namespace awaitlens

#endif
