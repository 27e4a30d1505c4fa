// Reads what the compilers say of their functions' native stack.
#ifndef AWAITLENS_LAYOUT_STACKUSAGE_H
#define AWAITLENS_LAYOUT_STACKUSAGE_H

#include "Model/Coroutine.h"
#include "llvm/ADT/StringMap.h"

namespace awaitlens {

/// By the coroutine's symbol. Other functions are in it too, as ramps.
using StackUses = llvm::StringMap<StackUse>;

/// From the file of Clang's -fstack-usage.
StackUses readClangStackUsage(llvm::StringRef Text);
/// From the file of GCC's -fcallgraph-info=su. That of its -fstack-usage has
/// the same figures, but no symbols.
StackUses readGccStackUsage(llvm::StringRef Text);

} // namespace awaitlens

#endif
