// Proposes edits for one unit, and compiles them.
#ifndef AWAITLENS_SHRINK_MEASURE_H
#define AWAITLENS_SHRINK_MEASURE_H

#include "Shrink/ShrinkPlan.h"
#include "Shrink/Trial.h"

namespace awaitlens {

/// Edits the coroutines at Sites, whose files are in the unit's Sources. The
/// plan has the one unit, and no sources. Keep is given it after each trial.
ShrinkPlan measureUnit(TrialUnit Subject, const std::set<Location> &Sites,
                       llvm::function_ref<void(const ShrinkPlan &)> Keep);

/// The sites at which safe edits of another unit are not safe in this one.
std::set<Location> findHarmedSites(TrialUnit Subject,
                                   const std::vector<const Edit *> &Edits);

} // namespace awaitlens

#endif
