// Keeps the built-in Clang and a compiler of the user's on the same input.
#ifndef AWAITLENS_FRONTEND_SHAREDINPUT_H
#define AWAITLENS_FRONTEND_SHAREDINPUT_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <map>

namespace clang {
class CompilerInstance;
class SourceManager;
} // namespace clang

namespace awaitlens {

/// The files that were parsed with other contents than they have on the disk.
std::map<std::string, llvm::StringRef>
replacedFiles(const clang::SourceManager &Sources);

/// Asks the compiler's file system all that Program asked the disk, so that a
/// cache which watches it knows when Program's answer is old.
void repeatReads(clang::CompilerInstance &Compiler, llvm::StringRef Program,
                 llvm::ArrayRef<std::string> Read);

} // namespace awaitlens

#endif
