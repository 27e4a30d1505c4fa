// Finds each coroutine again after an edit.
#ifndef AWAITLENS_SIZES_MATCHING_H
#define AWAITLENS_SIZES_MATCHING_H

#include "Model/AwaitGraph.h"
#include "Model/Coroutine.h"

namespace awaitlens {

/// For each of New, the one of Old that it was. No line number plays a part.
std::vector<std::optional<CoroutineId>>
matchCoroutines(const std::vector<Coroutine> &Old,
                const std::vector<Coroutine> &New);

/// "(lambda at a.cpp:3:9)" becomes "(lambda at a.cpp)".
std::string withoutPositions(std::string_view Name);

} // namespace awaitlens

#endif
