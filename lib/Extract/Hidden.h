// What the options leave out of a unit's result.
#ifndef AWAITLENS_EXTRACT_HIDDEN_H
#define AWAITLENS_EXTRACT_HIDDEN_H

#include "Extract/UnitIndex.h"
#include "Flow/Program.h"

namespace awaitlens {

/// It analyses more functions, so call it when all else is taken from World.
std::vector<HiddenItem> findHidden(UnitIndex &Unit, flow::Program &World);

} // namespace awaitlens

#endif
