// Where waste comes from, for the terminal.
#ifndef AWAITLENS_REPORT_WASTETEXT_H
#define AWAITLENS_REPORT_WASTETEXT_H

#include "Model/Result.h"
#include "llvm/Support/raw_ostream.h"

namespace awaitlens {

/// Both write nothing when there is no waste.
void writeCauses(const Coroutine &Coro, llvm::raw_ostream &OS);
void writeWasteSummary(const WasteSummary &Summary, llvm::raw_ostream &OS);

} // namespace awaitlens

#endif
