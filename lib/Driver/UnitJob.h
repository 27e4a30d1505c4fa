// What a worker does for one unit.
#ifndef AWAITLENS_DRIVER_UNITJOB_H
#define AWAITLENS_DRIVER_UNITJOB_H

#include "Driver/Plan.h"

namespace awaitlens {

struct PreambleRecord;

/// An encoded UnitRecord. Start may be null. With one, the answer is empty if
/// the unit must be parsed whole after all.
std::string runUnitJob(const PlannedUnit &Planned, const PreambleRecord *Start);

} // namespace awaitlens

#endif
