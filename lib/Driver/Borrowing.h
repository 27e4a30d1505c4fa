// A unit for a file that is not on the disk, and so in no plan.
#ifndef AWAITLENS_DRIVER_BORROWING_H
#define AWAITLENS_DRIVER_BORROWING_H

#include "Driver/Plan.h"

namespace awaitlens {

/// Lender's command for File, which is absolute.
PlannedUnit borrowUnit(PlannedUnit Lender, const std::string &File);

/// File's namesake among Units, or else its neighbour. Units is not empty.
const PlannedUnit &nearestLender(llvm::ArrayRef<PlannedUnit> Units,
                                 const std::string &File);

} // namespace awaitlens

#endif
