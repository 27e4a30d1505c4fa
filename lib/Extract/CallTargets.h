// The functions that a virtual or an indirect call may stand for.
#ifndef AWAITLENS_EXTRACT_CALLTARGETS_H
#define AWAITLENS_EXTRACT_CALLTARGETS_H

#include "Extract/UnitIndex.h"
#include "Flow/Program.h"

namespace awaitlens {

/// Fills the program's Overriders, and the unit's Starters.
void findCallTargets(UnitIndex &Unit, flow::Program &World);

} // namespace awaitlens

#endif
