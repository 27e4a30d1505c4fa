#include "Shrink/Shrink.h"

#include "Driver/Output.h"
#include "Driver/Paths.h"
#include "Driver/SourceEdits.h"
#include "Shrink/Measure.h"
#include "Shrink/Search.h"
#include "Shrink/TrialUnits.h"
#include "Sizes/FrameParts.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "Json/JsonMapping.h"

namespace awaitlens {
namespace {

struct Job {
  const PlannedUnit *Compiled = nullptr;
  std::set<Location> Sites;
  uint64_t Waste = 0;
};

bool isWorthMeasuring(const Coroutine &Subject) {
  return measuredSize(Subject) && Subject.Layout->Allocated &&
         (Subject.Layout->waste() >= SmallestTarget ||
          llvm::any_of(partsOf(Subject), [](const FramePart &Part) {
            return Part.Id && Part.Bytes >= SmallestTarget;
          }));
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
  std::map<std::string, Job> ByUnit;
  for (const auto &[Site, Subject] : Largest) {
    Job &Own = ByUnit[Subject->Units.front()];
    Own.Sites.insert(Site);
    Own.Waste += Subject->Layout->waste();
  }
  std::vector<Job> Jobs;
  for (const PlannedUnit &Each : Request.Units)
    if (!Each.Error)
      if (auto Found = ByUnit.extract(Each.Name))
        Jobs.emplace_back(std::move(Found.mapped())).Compiled = &Each;
  std::ranges::stable_sort(Jobs, std::greater(), &Job::Waste);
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

void demote(FramePlan &Frame, const std::string &Concern) {
  Frame.AfterSafe = Frame.Before;
  for (MeasuredEdit &Each : Frame.Edits)
    if (std::exchange(Each.Safe, false))
      Each.Change.Concerns.push_back(Concern);
}

/// An edit was measured in one unit, and is safe only if it is in all that read
/// its file.
void checkOtherUnits(const ShrinkRequest &Request, llvm::ArrayRef<Job> Jobs,
                     ShrinkPlan &Plan) {
  std::map<Location, size_t> MeasuredIn;
  for (const Job &Each : Jobs)
    for (const Location &Site : Each.Sites)
      MeasuredIn[Site] = Each.Compiled - Request.Units.data();
  std::map<size_t, std::vector<const Edit *>> ByUnit;
  for (FramePlan &Frame : Plan.Frames)
    if ((!Request.IsWholeProject || Plan.WasCutShort) &&
        !isCxxSource(Frame.Where.File))
      demote(Frame, "it is in a header, and not all units were analysed");
  for (const Edit *Each : Plan.edits(/*OnlySafe=*/true))
    for (size_t Unit : Request.Readers->at(Each->Site.File))
      if (Unit != MeasuredIn.at(Each->Site))
        ByUnit[Unit].push_back(Each);
  std::vector<std::pair<size_t, std::vector<const Edit *>>> Checks(
      ByUnit.begin(), ByUnit.end());
  std::map<Location, std::string> Harmed;
  std::vector<PlannedUnit> Readers;
  for (const auto &[Unit, Edits] : Checks) {
    AnalysisOptions &Options =
        Readers.emplace_back(Request.Units[Unit]).Options;
    // Its coroutines matter, wherever they are and whatever their frames.
    Options.SkipsLayout = true;
    Options.HeaderFilter.reset();
    for (const Edit *Each : Edits)
      Options.EditedFiles.insert(*Plan.Sources.find(Each->Site.File));
  }
  TrialUnits Trials(std::move(Readers), Request.Running);
  runInChildren(
      Checks.size(), Request.Running.Limits,
      [&](size_t Index) {
        const std::vector<const Edit *> &Edits = Checks[Index].second;
        std::set<Location> Sites = findHarmedSites(Trials[Index], Edits);
        std::string Verdicts;
        for (const Edit *Each : Edits)
          Verdicts += Sites.contains(Each->Site) ? 'n' : 'y';
        return Verdicts;
      },
      [&](size_t Index, llvm::Expected<std::string> Answer) {
        std::string Verdicts =
            llvm::expectedToOptional(std::move(Answer)).value_or("");
        for (auto [Position, Each] : llvm::enumerate(Checks[Index].second))
          if (Position >= Verdicts.size() || Verdicts[Position] != 'y')
            Harmed[Each->Site] = Request.Units[Checks[Index].first].Name;
      });
  for (FramePlan &Frame : Plan.Frames)
    if (auto Found = Harmed.find(Frame.Where); Found != Harmed.end())
      demote(Frame, "it is not shown to be safe in " + Found->second);
}

} // namespace

llvm::Expected<ShrinkPlan> planShrinking(const ShrinkRequest &Request) {
  std::vector<Job> Jobs = assignJobs(Request);
  ShrinkPlan Plan;
  std::vector<PlannedUnit> Measured;
  for (const Job &Each : Jobs) {
    SourceTexts &Own =
        Measured.emplace_back(*Each.Compiled).Options.EditedFiles;
    for (const Location &Site : Each.Sites) {
      auto [Source, IsNew] = Plan.Sources.try_emplace(Site.File);
      if (IsNew)
        if (llvm::Error Failure = readSource(pathFrom(Request.Root, Site.File))
                                      .moveInto(Source->second))
          return Failure;
      Own.insert(*Source);
    }
  }
  TrialUnits Trials(std::move(Measured), Request.Running);

  // A child that is cut short leaves there what it has measured.
  llvm::SmallString<128> Folder;
  if (std::error_code Cause =
          llvm::sys::fs::createUniqueDirectory("awaitlens", Folder))
    return llvm::createFileError("a temporary folder", Cause);
  llvm::scope_exit Remove(
      [&] { std::ignore = llvm::sys::fs::remove_directories(Folder); });
  auto PartialOf = [&](size_t Index) {
    return (Folder + "/" + llvm::Twine(Index)).str();
  };

  std::vector<ShrinkPlan> Parts(Jobs.size());
  size_t Finished = 0;
  WorkerLimits Limits = Request.Running.Limits;
  Limits.OutlivesInterrupt = true;
  Request.Progress(0, Jobs.size());
  runInChildren(
      Jobs.size(), Limits,
      [&](size_t Index) {
        TrialUnit Subject = Trials[Index];
        for (const Coroutine *Each : Request.Coroutines)
          if (llvm::is_contained(Each->Units, Jobs[Index].Compiled->Name))
            Subject.Audited[Each->Symbol] = Each;
        return pack(
            measureUnit(std::move(Subject), Jobs[Index].Sites,
                        [&](const ShrinkPlan &SoFar) {
                          llvm::consumeError(replaceFile(
                              PartialOf(Index),
                              [&](llvm::raw_ostream &OS) { OS << pack(SoFar); },
                              Durability::None));
                        }));
      },
      [&](size_t Index, llvm::Expected<std::string> Packed) {
        if (llvm::Error Failure =
                unpack(std::move(Packed)).moveInto(Parts[Index])) {
          Plan.WasCutShort = true;
          llvm::consumeError(
              unpack(readSource(PartialOf(Index))).moveInto(Parts[Index]));
          Parts[Index].Units = {{.File = Jobs[Index].Compiled->Name,
                                 .Status = UnitStatus::Failed,
                                 .Error = toString(std::move(Failure))}};
        }
        Request.Progress(++Finished, Jobs.size());
      });

  for (ShrinkPlan &Part : Parts)
    append(std::move(Part), Plan);
  checkOtherUnits(Request, Jobs, Plan);
  for (FramePlan &Frame : Plan.Frames)
    for (const Coroutine *Each : Request.Coroutines)
      if (Each->Where == Frame.Where && Each->Budget)
        Frame.Limit = Each->Budget;
  llvm::stable_sort(Plan.Frames, [](const FramePlan &A, const FramePlan &B) {
    return std::pair(A.Before + B.After, A.Before) >
           std::pair(B.Before + A.After, B.Before);
  });
  return Plan;
}

} // namespace awaitlens
