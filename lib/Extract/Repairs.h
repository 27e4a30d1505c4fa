// The mechanical repairs that a finding may have. None is known to work yet.
#ifndef AWAITLENS_EXTRACT_REPAIRS_H
#define AWAITLENS_EXTRACT_REPAIRS_H

#include "Extract/UnitIndex.h"

namespace awaitlens {

/// A copy of each finding of AnalysisOptions::ToRepair for each such repair,
/// whose Subject orders them by preference, and keeps them from being merged.
std::vector<Finding> proposeRepairs(UnitIndex &Unit);

} // namespace awaitlens

#endif
