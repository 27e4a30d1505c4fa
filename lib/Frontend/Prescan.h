// Tells from the preprocessor alone whether a unit is worth parsing.
#ifndef AWAITLENS_FRONTEND_PRESCAN_H
#define AWAITLENS_FRONTEND_PRESCAN_H

#include "llvm/Support/VirtualFileSystem.h"

namespace clang {
class CompilerInvocation;
} // namespace clang

namespace awaitlens {

/// True for a large unit that preprocesses without errors and never mentions
/// std::coroutine_handle or a coroutine keyword. A small unit is always parsed,
/// which costs little and finds its errors.
bool canSkipParse(const clang::CompilerInvocation &Invocation,
                  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files);

} // namespace awaitlens

#endif
