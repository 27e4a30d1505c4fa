// The parts of the man page and of the shells' completions that are made from
// the program's own table of commands.
#ifndef AWAITLENS_PACKAGING_GENERATE_H
#define AWAITLENS_PACKAGING_GENERATE_H

#include "Command.h"

namespace awaitlens {

void writeManCommands(llvm::raw_ostream &OS);
void writeBashCommands(llvm::raw_ostream &OS);
void writeZshCommands(llvm::raw_ostream &OS);

} // namespace awaitlens

#endif
