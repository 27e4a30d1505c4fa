// Units that are about to be compiled several times, with their preambles.
#ifndef AWAITLENS_SHRINK_TRIALUNITS_H
#define AWAITLENS_SHRINK_TRIALUNITS_H

#include "Driver/PreambleStore.h"
#include "Driver/Run.h"
#include "Shrink/Trial.h"

namespace awaitlens {

class TrialUnits {
public:
  /// The EditedFiles of each are the texts that its trials begin with.
  TrialUnits(std::vector<PlannedUnit> Planned, const RunOptions &Running);

  /// It lives as long as this, and a child of this process can use it.
  TrialUnit operator[](size_t Index) const;

private:
  std::vector<PlannedUnit> Units;
  ObservationChecker Disk;
  std::optional<PreambleStore> Store;
  /// One for each unit, or null.
  std::vector<const PreambleRecord *> Starts;
};

} // namespace awaitlens

#endif
