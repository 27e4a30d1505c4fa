// The lifetime rules across units.
#ifndef AWAITLENS_CHECKS_LINK_H
#define AWAITLENS_CHECKS_LINK_H

#include "Model/Result.h"

namespace awaitlens {

/// The findings that need more than one unit's facts.
std::vector<Finding> linkUnits(const std::vector<Unit> &Units);

} // namespace awaitlens

#endif
