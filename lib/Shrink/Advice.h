// Advice on the bytes that no mechanical edit removes.
#ifndef AWAITLENS_SHRINK_ADVICE_H
#define AWAITLENS_SHRINK_ADVICE_H

#include "Shrink/ShrinkPlan.h"

namespace awaitlens {

/// On the occupants of Original that Edited still has, most bytes first.
std::vector<Advice> adviseOn(const Coroutine &Original,
                             const Coroutine &Edited);

} // namespace awaitlens

#endif
