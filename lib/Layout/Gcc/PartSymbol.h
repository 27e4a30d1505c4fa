// How GCC names the functions into which it splits a coroutine.
#ifndef AWAITLENS_LAYOUT_GCC_PARTSYMBOL_H
#define AWAITLENS_LAYOUT_GCC_PARTSYMBOL_H

#include "llvm/ADT/StringRef.h"

namespace awaitlens {

/// The symbol of the coroutine. Empty if Part is no such function's.
llvm::StringRef coroutineOfGccPart(llvm::StringRef Part);

} // namespace awaitlens

#endif
