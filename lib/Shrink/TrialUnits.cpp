#include "Shrink/TrialUnits.h"

#include "Driver/Preambles.h"
#include "Shrink/Shrink.h"

namespace awaitlens {

TrialUnits::TrialUnits(std::vector<PlannedUnit> Planned,
                       const RunOptions &Running)
    : Units(std::move(Planned)), Starts(Units.size()) {
  if (Running.CacheFolder.empty())
    return;
  Store.emplace(Running.CacheFolder, Running.CacheBytes, Disk);
  std::vector<PreambleRequest> Requests;
  Requests.reserve(Units.size());
  for (const PlannedUnit &Each : Units)
    Requests.push_back({.Unit = &Each, .Parses = ParsesForTrials});
  ProvidedPreambles Provided = providePreambles(Requests, *Store, Running);
  if (Provided.HasStored)
    pruneCache(*Store, Running);
  Starts = std::move(Provided.Records);
}

TrialUnit TrialUnits::operator[](size_t Index) const {
  TrialUnit Subject{Units[Index].Command, Units[Index].Options};
  Subject.Sources = std::exchange(Subject.Options.EditedFiles, {});
  if (Starts[Index])
    Subject.Start = Starts[Index]->preamble();
  return Subject;
}

} // namespace awaitlens
