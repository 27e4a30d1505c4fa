// The questions about a command that only Clang's libraries can answer.
#ifndef AWAITLENS_DRIVER_CLANGQUERIES_H
#define AWAITLENS_DRIVER_CLANGQUERIES_H

#include "llvm/ADT/ArrayRef.h"
#include <string>

namespace awaitlens {

/// Whether Clang takes these flags together. Nothing is compiled.
bool clangAccepts(llvm::ArrayRef<std::string> Flags);

/// Whether this program is the Clang whose libraries awaitlens uses.
bool isBuiltinClang(const std::string &Program);

/// The header from which any version of Clang made this precompiled header.
/// Empty when it cannot be read.
std::string sourceOfPrecompiledHeader(const std::string &File);

} // namespace awaitlens

#endif
