// What each slot of a frame holds in each state.
#ifndef AWAITLENS_SIZES_HOLDINGS_H
#define AWAITLENS_SIZES_HOLDINGS_H

#include "Model/Coroutine.h"

namespace awaitlens {

/// Sets State::Holds, and which live variables are borrowed.
void findHoldings(Coroutine &Subject);

} // namespace awaitlens

#endif
