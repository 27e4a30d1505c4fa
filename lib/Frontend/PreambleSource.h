// Runs Clang on a unit's leading includes alone.
#ifndef AWAITLENS_FRONTEND_PREAMBLESOURCE_H
#define AWAITLENS_FRONTEND_PREAMBLESOURCE_H

#include "Model/UnitRequest.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace clang {
class FrontendAction;
} // namespace clang

namespace awaitlens {

/// The main file lies beside the unit's, and has one of Includes on each line.
/// False after an error, and under flags that no preamble is made for.
bool runOnIncludes(
    clang::FrontendAction &Action, UnitCommand Command,
    llvm::ArrayRef<std::string> Includes,
    const llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> &Files);

} // namespace awaitlens

#endif
