#include "Shrink/Measure.h"

#include "Shrink/Propose.h"
#include "Shrink/Search.h"

namespace awaitlens {
namespace {

/// Instantiations share their text, so the largest speaks for all.
std::map<Location, const ExtractedCoroutine *>
largestAtEach(const std::set<Location> &Sites, const Extraction &Extracted) {
  std::map<Location, const ExtractedCoroutine *> Largest;
  for (const ExtractedCoroutine &Each : Extracted.Coroutines) {
    if (!Sites.contains(Each.Value.Where) || !measuredSize(Each.Value) ||
        isHelper(*Each.Declaration))
      continue;
    const ExtractedCoroutine *&Known = Largest[Each.Value.Where];
    if (!Known || measuredSize(Each.Value) > measuredSize(Known->Value))
      Known = &Each;
  }
  return Largest;
}

} // namespace

ShrinkPlan measureUnit(TrialUnit Subject, const std::set<Location> &Sites,
                       llvm::function_ref<void(const ShrinkPlan &)> Keep) {
  std::vector<Location> Found;
  std::vector<Edit> Candidates;
  Trial Baseline = compileUnedited(
      Subject,
      [&](size_t, const Coroutine &Each) { return Sites.contains(Each.Where); },
      [&](const Extraction &Extracted) {
        std::optional<UnitKnowledge> Unit;
        for (const auto &[Site, Syntax] : largestAtEach(Sites, Extracted)) {
          if (!Unit)
            Unit.emplace(Syntax->Declaration->getASTContext(), Subject.Options);
          Found.push_back(Site);
          llvm::append_range(
              Candidates,
              proposeEdits(*Syntax, Subject.Sources.at(Site.File), *Unit));
        }
      });
  ShrinkPlan Plan{.Units = {Baseline.Analysed}};
  if (!Baseline.compiles())
    return Plan;

  Search Edits(std::move(Baseline), Candidates, Subject.Sources);
  while (true) {
    Plan.Frames.clear();
    for (const Location &Site : Found)
      Plan.Frames.push_back(Edits.planFor(Site));
    Plan.Dropped = Edits.dropped();
    std::vector<const Edit *> Next = Edits.nextTrial();
    if (Next.empty())
      return Plan;
    Keep(Plan);
    Edits.record(
        compileWith(Subject, Next, [&](size_t Index, const Coroutine &) {
          return Edits.measures(Index);
        }));
  }
}

std::set<Location> findHarmedSites(TrialUnit Subject,
                                   const std::vector<const Edit *> &Edits) {
  assert(Subject.Options.SkipsLayout && "no frame is compared");
  Trial Before = compileUnedited(Subject, {});
  Trial After = compileWith(Subject, Edits, {});
  std::set<Location> Harmed;
  if (!Before.compiles() || !After.compiles() ||
      Before.Coroutines.size() != After.Coroutines.size()) {
    for (const Edit *Each : Edits)
      Harmed.insert(Each->Site);
    return Harmed;
  }
  for (auto [Old, New] : llvm::zip_equal(Before.Coroutines, After.Coroutines))
    if (findHarm(Old, New, /*MustBeSafe=*/true))
      Harmed.insert(Old.Value.Where);
  return Harmed;
}

} // namespace awaitlens
