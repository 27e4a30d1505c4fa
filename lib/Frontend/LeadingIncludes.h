// The #include lines with which a source begins.
#ifndef AWAITLENS_FRONTEND_LEADINGINCLUDES_H
#define AWAITLENS_FRONTEND_LEADINGINCLUDES_H

#include "llvm/ADT/StringRef.h"
#include <vector>

namespace awaitlens {

/// The headers' names, each with its quotes or brackets and pointing into Text,
/// up to the first thing that is neither such a line nor a comment. A NUL
/// follows Text.
std::vector<llvm::StringRef> leadingIncludes(llvm::StringRef Text);

} // namespace awaitlens

#endif
