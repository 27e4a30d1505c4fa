// A coroutine's state diagram, for Graphviz and Mermaid.
#ifndef AWAITLENS_REPORT_DIAGRAM_H
#define AWAITLENS_REPORT_DIAGRAM_H

#include "Model/Coroutine.h"
#include "llvm/Support/raw_ostream.h"

namespace awaitlens {

void writeDot(const Coroutine &Coro, llvm::raw_ostream &OS);
void writeMermaid(const Coroutine &Coro, llvm::raw_ostream &OS);

} // namespace awaitlens

#endif
