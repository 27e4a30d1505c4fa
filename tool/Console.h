// What the program says on the standard error.
#ifndef AWAITLENS_TOOL_CONSOLE_H
#define AWAITLENS_TOOL_CONSOLE_H

#include "llvm/ADT/Twine.h"

namespace awaitlens {

/// Control characters other than the ends of lines are spelled out.
void printLine(const llvm::Twine &Message);
void printError(const llvm::Twine &Message);
void printWarning(const llvm::Twine &Message);
void printNote(const llvm::Twine &Message);

/// One line that is written over, on a terminal only. It is erased when Done
/// reaches Total.
void printProgress(size_t Done, size_t Total);

} // namespace awaitlens

#endif
