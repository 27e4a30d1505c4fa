// A database's command, split as a POSIX shell would. Nothing is expanded.
#ifndef AWAITLENS_DRIVER_SHELLWORDS_H
#define AWAITLENS_DRIVER_SHELLWORDS_H

#include "llvm/ADT/StringRef.h"
#include <vector>

namespace awaitlens {

/// The words of each simple command in Line, as in `cd a && g++ -c b.cpp`.
std::vector<std::vector<std::string>> splitShellLine(llvm::StringRef Line);

} // namespace awaitlens

#endif
