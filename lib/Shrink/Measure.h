// Proposes edits for one unit, and compiles them.
#ifndef AWAITLENS_SHRINK_MEASURE_H
#define AWAITLENS_SHRINK_MEASURE_H

#include "Model/UnitRequest.h"
#include "Shrink/ShrinkPlan.h"
#include <set>

namespace awaitlens {

/// Edits the coroutines at Sites, whose files are in Sources. The plan has the
/// one unit, and no sources. Keep is given it after each trial.
ShrinkPlan measureUnit(const UnitCommand &Command,
                       const AnalysisOptions &Options,
                       const std::set<Location> &Sites,
                       const SourceTexts &Sources,
                       llvm::function_ref<void(const ShrinkPlan &)> Keep);

/// The sites at which safe edits of another unit are not safe in this one.
std::set<Location> findHarmedSites(const UnitCommand &Command,
                                   AnalysisOptions Options,
                                   const std::vector<const Edit *> &Edits,
                                   const SourceTexts &Sources);

} // namespace awaitlens

#endif
