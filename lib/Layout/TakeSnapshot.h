// A snapshot of a coroutine in the built-in compiler.
#ifndef AWAITLENS_LAYOUT_TAKESNAPSHOT_H
#define AWAITLENS_LAYOUT_TAKESNAPSHOT_H

#include "Layout/Snapshot.h"
#include "Layout/Tags.h"

namespace awaitlens {

/// Starts every value's name with a TagKind::Value tag: its node's number.
Snapshot takeSnapshot(llvm::Function &Coroutine,
                      const FunctionIndex &Functions);

/// Drops that tag, so that the tag before it shows again.
void restoreNames(llvm::Function &Split);

} // namespace awaitlens

#endif
