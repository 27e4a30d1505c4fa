// Runs Clang's optimiser as far as the frames.
#ifndef AWAITLENS_FRONTEND_PIPELINE_H
#define AWAITLENS_FRONTEND_PIPELINE_H

#include "Layout/Observed.h"
#include "Layout/StackUsage.h"
#include "llvm/ADT/ArrayRef.h"

namespace clang {
class CompilerInstance;
} // namespace clang
namespace llvm {
class Module;
} // namespace llvm

namespace awaitlens {

/// Wanted holds the symbols of coroutines. Errors go to the compiler's
/// diagnostics. It saves about half the time by leaving out functions, and
/// starts again in the rare case that one turns out to matter. With Stacks,
/// nothing is left out and the back end runs too.
ObservedUnit runPipeline(clang::CompilerInstance &Compiler, llvm::Module &Code,
                         llvm::ArrayRef<std::string> Wanted, StackUses *Stacks);

/// Code generation needs the target, too.
void registerTargets();

} // namespace awaitlens

#endif
