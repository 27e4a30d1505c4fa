// Loops that wait for other code to change something.
#ifndef AWAITLENS_EXTRACT_POLLS_H
#define AWAITLENS_EXTRACT_POLLS_H

#include "Extract/Expressions.h"

namespace awaitlens {

/// A loop polls what decides its end, if it does nothing else with that.
void notePolls(Emitter &Out, Expressions &Values, const clang::Expr *Condition,
               const clang::Stmt *Repeated);

} // namespace awaitlens

#endif
