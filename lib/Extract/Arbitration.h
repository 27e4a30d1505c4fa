// The signs that a protocol decides who resumes a coroutine, and when.
#ifndef AWAITLENS_EXTRACT_ARBITRATION_H
#define AWAITLENS_EXTRACT_ARBITRATION_H

#include "Extract/UnitIndex.h"

namespace awaitlens {

/// Whether await_suspend leaves its result to an atomic exchange that publishes
/// nothing. Until then, whoever finds the awaiter holds off.
bool endsWithExchange(const clang::FunctionDecl &Suspend, UnitIndex &Unit);
/// Whether the capture shares an object with a handle, which the closure and
/// its callees leave alone.
bool leavesHandleAlone(const clang::LambdaExpr &Closure,
                       clang::QualType Capture, UnitIndex &Unit);

} // namespace awaitlens

#endif
