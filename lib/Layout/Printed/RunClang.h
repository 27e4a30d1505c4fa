// The frames that another Clang gives a unit. Its front end writes the IR, this
// tags it, and its optimiser prints each coroutine around the split.
#ifndef AWAITLENS_LAYOUT_PRINTED_RUNCLANG_H
#define AWAITLENS_LAYOUT_PRINTED_RUNCLANG_H

#include "Layout/Observed.h"
#include "Layout/StackUsage.h"
#include "Model/UnitRequest.h"
#include "llvm/Support/Error.h"

namespace llvm {
class Module;
} // namespace llvm

namespace awaitlens {

struct ClangOutput {
  /// Both with the symbols of the built-in Clang.
  ObservedUnit Seen;
  StackUses Stacks;
  std::vector<std::string> FilesRead;
};

/// Own is the same unit from the built-in Clang, unoptimised, and Wanted
/// has the coroutines of it that the compiler must have too. The compiler
/// reads Replaced, by absolute paths, in place of the files on the disk.
llvm::Expected<ClangOutput>
compileWithClang(const UnitCommand &Command, const llvm::Module &Own,
                 llvm::ArrayRef<std::string> Wanted,
                 const std::map<std::string, llvm::StringRef> &Replaced,
                 bool MeasuresStack);

} // namespace awaitlens

#endif
