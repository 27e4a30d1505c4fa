#include "Shrink/Shrink.h"

#include "Driver/Paths.h"
#include "Report/JsonMapping.h"
#include "Shrink/Files.h"
#include "Shrink/Measure.h"
#include "Shrink/Search.h"
#include "Sizes/FrameParts.h"
#include "llvm/ADT/StringExtras.h"

namespace awaitlens {
namespace {

struct Job {
  const PlannedUnit *Compiled = nullptr;
  std::set<Location> Sites;
};

bool isWorthMeasuring(const Coroutine &Subject) {
  return measuredSize(Subject) && Subject.Layout->Allocated &&
         llvm::any_of(partsOf(Subject), [](const FramePart &Part) {
           return Part.Id && Part.Bytes >= SmallestTarget;
         });
}

/// Each place is edited once, in a unit that gives it its largest frame.
std::vector<Job> assignJobs(const ShrinkRequest &Request) {
  std::map<Location, const Coroutine *> Largest;
  for (const Coroutine *Each : Request.Coroutines)
    if (isWorthMeasuring(*Each)) {
      const Coroutine *&Known = Largest[Each->Where];
      if (!Known || measuredSize(*Each) > measuredSize(*Known))
        Known = Each;
    }
  std::map<std::string, std::set<Location>> SitesByUnit;
  for (const auto &[Site, Subject] : Largest)
    SitesByUnit[Subject->Units.front()].insert(Site);
  std::vector<Job> Jobs;
  for (const PlannedUnit &Each : Request.Units)
    if (!Each.Error)
      if (auto Sites = SitesByUnit.extract(Each.Name))
        Jobs.push_back({&Each, std::move(Sites.mapped())});
  return Jobs;
}

void forEachEdit(ShrinkPlan &Plan,
                 llvm::function_ref<void(const FramePlan &, Edit &)> Visit) {
  for (FramePlan &Frame : Plan.Frames)
    for (MeasuredEdit &Each : Frame.Edits)
      Visit(Frame, Each.Change);
}

/// JSON holds only UTF-8, and source text must cross in any encoding.
std::string pack(ShrinkPlan Plan) {
  forEachEdit(Plan, [](const FramePlan &, Edit &Change) {
    for (Replacement &Each : Change.Replacements)
      Each.Text = llvm::toHex(Each.Text);
  });
  std::string Packed;
  llvm::raw_string_ostream OS(Packed);
  writeAsJson(Plan, OS);
  return Packed;
}

llvm::Expected<ShrinkPlan> unpack(llvm::Expected<std::string> Packed) {
  if (!Packed)
    return Packed.takeError();
  llvm::Expected<ShrinkPlan> Plan = parseAsJson<ShrinkPlan>(*Packed);
  if (Plan)
    forEachEdit(*Plan, [](const FramePlan &Frame, Edit &Change) {
      Change.Site = Frame.Where;
      for (Replacement &Each : Change.Replacements)
        Each.Text = llvm::fromHex(Each.Text);
    });
  return Plan;
}

void append(ShrinkPlan Part, ShrinkPlan &Whole) {
  llvm::append_range(Whole.Units, Part.Units);
  Whole.Dropped += Part.Dropped;
  std::vector<const Edit *> Taken = Whole.edits();
  // A coroutine and a lambda in it can have been measured in two units.
  auto Collides = [&](const MeasuredEdit &New) {
    return llvm::any_of(
        Taken, [&](const Edit *Old) { return overlap(*Old, New.Change); });
  };
  std::erase_if(Part.Frames, [&](const FramePlan &Each) {
    return (Each.Edits.empty() && Each.Hints.empty()) ||
           llvm::any_of(Each.Edits, Collides);
  });
  llvm::append_range(Whole.Frames, Part.Frames);
}

} // namespace

llvm::Expected<ShrinkPlan> planShrinking(const ShrinkRequest &Request) {
  std::vector<Job> Jobs = assignJobs(Request);
  ShrinkPlan Plan;
  for (const Job &Each : Jobs)
    for (const Location &Site : Each.Sites)
      if (auto [Source, IsNew] = Plan.Sources.try_emplace(Site.File); IsNew)
        if (llvm::Error Failure = readSource(pathFrom(Request.Root, Site.File))
                                      .moveInto(Source->second))
          return Failure;

  std::vector<ShrinkPlan> Parts(Jobs.size());
  size_t Finished = 0;
  runInChildren(
      Jobs.size(), Request.Limits,
      [&](size_t Index) {
        const PlannedUnit &Compiled = *Jobs[Index].Compiled;
        return pack(measureUnit(Compiled.Command, Compiled.Options,
                                Jobs[Index].Sites, Plan.Sources));
      },
      [&](size_t Index, llvm::Expected<std::string> Packed) {
        if (llvm::Error Failure =
                unpack(std::move(Packed)).moveInto(Parts[Index]))
          Parts[Index].Units = {{.File = Jobs[Index].Compiled->Name,
                                 .Status = UnitStatus::Failed,
                                 .Error = toString(std::move(Failure))}};
        Request.Progress(++Finished, Jobs.size());
      });

  for (ShrinkPlan &Part : Parts)
    append(std::move(Part), Plan);
  llvm::stable_sort(Plan.Frames, [](const FramePlan &A, const FramePlan &B) {
    return std::pair(A.Before + B.After, A.Before) >
           std::pair(B.Before + A.After, B.Before);
  });
  return Plan;
}

} // namespace awaitlens
