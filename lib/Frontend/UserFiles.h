// Which of a unit's files are the user's.
#ifndef AWAITLENS_FRONTEND_USERFILES_H
#define AWAITLENS_FRONTEND_USERFILES_H

#include "llvm/ADT/StringRef.h"
#include <map>

namespace clang {
class Preprocessor;
class SourceManager;
} // namespace clang

namespace awaitlens {

/// CMake forces its precompiled header into each unit, and marks it as a system
/// header, which all that it includes inherits. This makes the headers that are
/// no system headers in their own right the user's again. Call it before the
/// parse.
void keepForcedHeadersTheUsers(clang::Preprocessor &Tokens);

/// Sets Seen when a macro gives the date or the time, which no cache may keep.
void watchForClock(clang::Preprocessor &Tokens, bool &Seen);

enum class MainFile { Included, LeftOut };

/// Provenance::Sources, once the unit is read, but for the files of a preamble.
std::map<std::string, std::string>
digestUserFiles(const clang::SourceManager &Sources, llvm::StringRef Root,
                MainFile Main = MainFile::Included);

} // namespace awaitlens

#endif
