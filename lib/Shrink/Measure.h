// Proposes edits for one unit, and compiles them.
#ifndef AWAITLENS_SHRINK_MEASURE_H
#define AWAITLENS_SHRINK_MEASURE_H

#include "Model/UnitRequest.h"
#include "Shrink/ShrinkPlan.h"
#include <set>

namespace awaitlens {

/// Edits the coroutines at Sites, whose files are in Sources. The plan has the
/// one unit, and no sources.
ShrinkPlan measureUnit(const UnitCommand &Command,
                       const AnalysisOptions &Options,
                       const std::set<Location> &Sites,
                       const SourceTexts &Sources);

} // namespace awaitlens

#endif
