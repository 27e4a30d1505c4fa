// Reading a text file that the user names.
#ifndef AWAITLENS_CONFIG_INPUTFILE_H
#define AWAITLENS_CONFIG_INPUTFILE_H

#include "llvm/Support/Error.h"

namespace awaitlens {

/// Gives UTF-8, also for UTF-16 with a byte order mark. "-" is the standard
/// input. MaxBytes holds for a pipe or a device too. Errors begin with Path.
llvm::Expected<std::string> readInputFile(llvm::StringRef Path,
                                          uint64_t MaxBytes);

} // namespace awaitlens

#endif
