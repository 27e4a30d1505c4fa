// Whether a coroutine knows that what it has awaited was not cancelled.
#ifndef AWAITLENS_EXTRACT_OUTCOMES_H
#define AWAITLENS_EXTRACT_OUTCOMES_H

#include "Extract/Emitter.h"

namespace awaitlens {

/// After an await that gives its error as a value, and does not throw it.
void noteUntestedError(Emitter &Out, const clang::CoroutineSuspendExpr &Await);
/// Where a condition is known to have this value.
void noteOutcome(Emitter &Out, const clang::Expr *Condition, bool Holds);

} // namespace awaitlens

#endif
