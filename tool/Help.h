// The text of --help.
#ifndef AWAITLENS_TOOL_HELP_H
#define AWAITLENS_TOOL_HELP_H

#include "Command.h"

namespace awaitlens {

/// "-o, --output FILE", "--gcc[=PATH]"
std::string synopsisOf(const Option &Described);
/// Its help, with its choices.
std::string meaningOf(const Option &Described);

void writeOverview(llvm::raw_ostream &OS);
void writeHelp(const Command &Described, llvm::raw_ostream &OS);

} // namespace awaitlens

#endif
