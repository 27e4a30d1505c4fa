// Names cut down to what a reader needs.
#ifndef AWAITLENS_REPORT_SHORTNAMES_H
#define AWAITLENS_REPORT_SHORTNAMES_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace awaitlens {

/// A type or a qualified name in at most Width columns. Gives up the least
/// telling parts first: namespaces in template arguments, the innermost
/// arguments, and then the outermost scopes.
std::string shortenName(llvm::StringRef Name, size_t Width = 60);

/// An expression on one line, in at most Width columns. Gives up the innermost
/// arguments first.
std::string shortenExpression(llvm::StringRef Text, size_t Width = 60);

} // namespace awaitlens

#endif
