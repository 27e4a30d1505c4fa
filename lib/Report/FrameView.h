// The sections of `show` that explain a frame.
#ifndef AWAITLENS_REPORT_FRAMEVIEW_H
#define AWAITLENS_REPORT_FRAMEVIEW_H

#include "Model/Coroutine.h"
#include "llvm/Support/raw_ostream.h"

namespace awaitlens {

/// The slots against the states, what is stored though dead, why each occupant
/// is stored, and what is live without a slot. Coro has a frame.
void writeFrameView(const Coroutine &Coro, llvm::raw_ostream &OS);

} // namespace awaitlens

#endif
