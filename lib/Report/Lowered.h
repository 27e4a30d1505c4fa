// What the compiler makes of a coroutine, as pseudo-C++.
#ifndef AWAITLENS_REPORT_LOWERED_H
#define AWAITLENS_REPORT_LOWERED_H

#include "Model/Coroutine.h"

namespace awaitlens {

/// The frame's struct, the ramp, and the resume and destroy functions.
std::string loweredText(const Coroutine &Coro);

} // namespace awaitlens

#endif
