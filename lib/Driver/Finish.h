// What needs all units at once. Direct runs, merge and --from all end here.
#ifndef AWAITLENS_DRIVER_FINISH_H
#define AWAITLENS_DRIVER_FINISH_H

#include "Config/ConfigFinder.h"
#include "Model/Result.h"
#include "Report/SourceFiles.h"

namespace awaitlens {

/// What the selection of findings left out, or has to say.
struct FindingCounts {
  unsigned Suppressed = 0;
  unsigned Unproven = 0;
  std::vector<std::string> Warnings;
};

/// Adds the findings that span units, the await graph and the budgets to a
/// merged result, and selects its findings by its Settings.
llvm::Expected<FindingCounts>
finishResult(Result &Merged, ConfigFinder &Configs, SourceFiles &Sources);

} // namespace awaitlens

#endif
