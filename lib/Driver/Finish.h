// What needs all units at once. Direct runs, merge and --from all end here.
#ifndef AWAITLENS_DRIVER_FINISH_H
#define AWAITLENS_DRIVER_FINISH_H

#include "Config/ConfigFinder.h"
#include "Model/Result.h"
#include "Policy/EditedSources.h"
#include <set>

namespace awaitlens {

/// What the selection of findings left out, or has to say.
struct FindingCounts {
  unsigned Suppressed = 0;
  unsigned Unproven = 0;
  std::vector<std::string> Warnings;
  /// What was hidden, and settings that matched nothing.
  std::vector<std::string> Notes;
  /// Why frames that have a limit are not the ones that ship.
  std::set<std::string> Substitutes;
  /// A configuration that sets a limit, if the result has no frames.
  std::optional<std::string> LimitWithoutFrames;
};

/// Adds the findings that span units to a merged result. One that was finished
/// before has them already, as its own release found them.
llvm::Error linkResult(Result &Merged);

/// Adds the await graph and the budgets to a linked result, and selects its
/// findings by its Settings.
llvm::Expected<FindingCounts>
finishResult(Result &Merged, ConfigFinder &Configs, EditedSources Sources);

/// The configuration of a unit, or of a file that it read, that limits frames.
llvm::Expected<std::optional<std::string>>
findFrameLimits(const Result &Merged, ConfigFinder &Configs);

} // namespace awaitlens

#endif
