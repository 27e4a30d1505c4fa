// The await graph as `graph` prints it.
#ifndef AWAITLENS_REPORT_GRAPHTEXT_H
#define AWAITLENS_REPORT_GRAPHTEXT_H

#include "Model/Result.h"
#include "llvm/Support/raw_ostream.h"

namespace awaitlens {

/// The entry points with their heaviest chains, the cycles, and every call.
void writeGraph(const Result &Document, llvm::raw_ostream &OS);

} // namespace awaitlens

#endif
