// Which of the large units without coroutines must be parsed after all.
#ifndef AWAITLENS_DRIVER_PLAINUNITS_H
#define AWAITLENS_DRIVER_PLAINUNITS_H

#include "Model/Result.h"
#include "llvm/ADT/ArrayRef.h"

namespace awaitlens {

/// For each unit, whether its bodies count. Those of a plain unit do if it may
/// define a function that a coroutine's unit calls, directly or not. Parsing it
/// adds to its outline, so ask again until no new unit is needed.
std::vector<bool> findNeededUnits(llvm::ArrayRef<UnitOutline> Outlines);

/// Once all units are together: leaves of a plain unit that is not needed only
/// a note, whether or not it was parsed, and removes the outlines.
void settlePlainUnits(std::vector<Unit> &Units);

} // namespace awaitlens

#endif
