// A run as it would have been before some changes, with today's commands.
#ifndef AWAITLENS_DRIVER_EARLIER_H
#define AWAITLENS_DRIVER_EARLIER_H

#include "Driver/FinishedRun.h"
#include "Driver/Git.h"

namespace awaitlens {

struct EarlierRun {
  /// Finished.
  Result Document;
  /// The fingerprints of today's findings that it had too.
  std::set<std::string> OldFindings;
  /// What could not be had as it was.
  std::vector<std::string> Warnings;
  /// The units for which neither today's run nor the cache could answer.
  size_t Analysed = 0;
};

/// Today has a RunMemory, which answers for the units that Since cannot reach.
llvm::Expected<EarlierRun> analyseEarlier(const FinishedRun &Today,
                                          const Changes &Since,
                                          ConfigFinder &Configs);

} // namespace awaitlens

#endif
