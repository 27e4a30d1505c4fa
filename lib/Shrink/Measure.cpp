#include "Shrink/Measure.h"

#include "Frontend/AnalyseUnit.h"
#include "Shrink/EditedFileSystem.h"
#include "Shrink/Propose.h"
#include "Shrink/Search.h"

namespace awaitlens {
namespace {

/// Instantiations share their text, so the largest speaks for all.
std::map<Location, const ExtractedCoroutine *>
largestAtEach(const std::set<Location> &Sites, const Extraction &Extracted) {
  std::map<Location, const ExtractedCoroutine *> Largest;
  for (const ExtractedCoroutine &Each : Extracted.Coroutines) {
    if (!Sites.contains(Each.Value.Where) || !measuredSize(Each.Value))
      continue;
    const ExtractedCoroutine *&Known = Largest[Each.Value.Where];
    if (!Known || measuredSize(Each.Value) > measuredSize(Known->Value))
      Known = &Each;
  }
  return Largest;
}

} // namespace

ShrinkPlan measureUnit(const UnitCommand &Command,
                       const AnalysisOptions &Options,
                       const std::set<Location> &Sites,
                       const SourceTexts &Sources) {
  std::vector<Location> Found;
  std::vector<Edit> Candidates;
  Result Baseline =
      analyseUnit(
          Command, Options, editedFileSystem(Options.Root, Sources),
          [&](const Extraction &Extracted) {
            for (const auto &[Site, Syntax] : largestAtEach(Sites, Extracted)) {
              Found.push_back(Site);
              llvm::append_range(Candidates,
                                 proposeEdits(*Syntax, Sources.at(Site.File)));
            }
          })
          .Document;
  ShrinkPlan Plan{.Units = Baseline.Units};
  if (Plan.Units.front().Status == UnitStatus::Failed)
    return Plan;

  Search Edits(std::move(Baseline), Candidates);
  for (auto Trial = Edits.nextTrial(); !Trial.empty();
       Trial = Edits.nextTrial()) {
    SourceTexts Edited = applyEdits(Sources, Trial);
    Edited.insert(Sources.begin(), Sources.end());
    Edits.record(analyseUnit(Command, Options,
                             editedFileSystem(Options.Root, std::move(Edited)))
                     .Document);
  }
  for (const Location &Site : Found)
    Plan.Frames.push_back(Edits.planFor(Site));
  Plan.Dropped = Edits.dropped();
  return Plan;
}

} // namespace awaitlens
