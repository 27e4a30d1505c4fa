// The two kinds of pattern in a configuration.
#ifndef AWAITLENS_CONFIG_GLOB_H
#define AWAITLENS_CONFIG_GLOB_H

#include "llvm/ADT/StringRef.h"

namespace awaitlens {

/// `*` is any text. Nothing else is special, as in clang-tidy's globs, so that
/// `operator[]` and `Task<char *>` need no escapes.
bool matchesName(llvm::StringRef Glob, llvm::StringRef Name);

/// `*` is any text within one component, and `**` any number of components. A
/// glob that matches a folder matches all that is in it.
bool matchesPath(llvm::StringRef Glob, llvm::StringRef Path);

} // namespace awaitlens

#endif
