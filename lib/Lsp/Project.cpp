#include "Lsp/Project.h"

#include "Driver/Borrowing.h"
#include "Driver/Database.h"
#include "Driver/EditReach.h"
#include "Driver/Merger.h"
#include "Driver/Paths.h"
#include "Driver/RunMemory.h"
#include "Driver/SourceEdits.h"
#include "llvm/Support/Path.h"

namespace awaitlens {
namespace path = llvm::sys::path;

/// A limit makes a plan want frames, for which findings must not wait.
static llvm::Expected<Plan> planWithoutFrames(const ProjectInput &Input) {
  llvm::Expected<Plan> Planned = planRun(Input);
  if (Planned)
    for (PlannedUnit &Each : Planned->Units)
      Each.Options.Frames = false;
  return Planned;
}

std::string databaseOf(const Document &Shown, const ServerSettings &Settings) {
  if (!Settings.Input.Database.empty())
    return Settings.Input.Database;
  return databaseAbove(path::parent_path(Shown.Path)).value_or("");
}

Project::Project(const ServerSettings &Settings, const OpenDocuments &Open,
                 const std::string &Database)
    : Settings(Settings), Open(Open), Input(Settings.Input) {
  Input.Database = Database;
  if (!Database.empty())
    if (llvm::Error Failure = planWithoutFrames(Input).moveInto(Whole))
      Problem = toString(std::move(Failure));
}

const PlannedUnit *Project::findIncluder(const Document &Header) const {
  EditReach Reach(Whole.Root, {{Header.Path, ""}});
  const PlannedUnit *Best = nullptr;
  std::pair<bool, bool> BestMerit;
  for (const PlannedUnit &Each : Whole.Units) {
    const RunMemory::Entry *Known = Settings.Running.Memory->find(Each);
    if (!Known)
      continue;
    // One that compiled, and then the header's namesake.
    std::pair Merit(Known->Record.IsRepeatable,
                    path::stem(Each.Name) == path::stem(Header.Path));
    if ((!Best || Merit > BestMerit) &&
        !Reach.seenBy(Known->Record.Observations).empty()) {
      Best = &Each;
      BestMerit = Merit;
    }
  }
  return Best;
}

llvm::Expected<PlannedUnit> Project::unitFor(const Document &Shown) {
  llvm::Expected<PlannedUnit> Unit = findUnit(Shown);
  if (Unit)
    InWork.insert(Unit->Name);
  return Unit;
}

void Project::prepare(const PlannedUnit &Unit) const {
  preparePreambles(Unit, runOptions(Unit.Options.Root));
}

llvm::Expected<PlannedUnit> Project::findUnit(const Document &Shown) {
  for (const PlannedUnit &Each : Whole.Units)
    if (llvm::is_contained(Each.Sources, Shown.Path))
      return Each;
  if (const PlannedUnit *Includer = findIncluder(Shown))
    return *Includer;
  if (auto Known = Unlisted.find(Shown.Path); Known != Unlisted.end())
    return Known->second;
  if (!Whole.Units.empty() && !llvm::sys::fs::exists(Shown.Path))
    return borrowUnit(nearestLender(Whole.Units, Shown.Path), Shown.Path);

  // The cache may know an includer that the memory does not.
  RunOptions FromCache = runOptions(Whole.Root);
  FromCache.MayAnalyse = [](size_t) { return false; };
  if (!isCxxSource(Shown.Path)) {
    runUnits(Whole.Units, FromCache);
    if (const PlannedUnit *Includer = findIncluder(Shown))
      return *Includer;
  }
  ProjectInput Alone = Input;
  Alone.Paths = {Shown.Path};
  llvm::Expected<Plan> Planned = planWithoutFrames(Alone);
  if (!Planned)
    return Planned.takeError();
  return Unlisted[Shown.Path] = std::move(Planned->Units.front());
}

RunOptions Project::runOptions(const std::string &Root) const {
  RunOptions Running = Settings.Running;
  Running.CachesEdits = false;
  Running.InWork = InWork;
  for (const Document &Each : llvm::make_second_range(Open))
    if (llvm::expectedToOptional(readSource(Each.Path)) != Each.text())
      Running.Edits[projectPath(Each.Path, Root)] = Each.text();
  return Running;
}

llvm::Expected<Project::Checked>
Project::run(std::vector<PlannedUnit> Units,
             std::function<bool(size_t)> MayAnalyse) const {
  Checked Done;
  Done.Root = Units.front().Options.Root;
  RunOptions Running = Done.Running = runOptions(Done.Root);
  Running.MayAnalyse = std::move(MayAnalyse);
  RunOutcome Outcome = runUnits(Units, Running);
  for (size_t Index : Outcome.Postponed)
    Done.Postponed.insert(Units[Index].Name);
  Done.IsWholeProject =
      !Whole.Units.empty() && Whole.IsWhole && Done.Postponed.empty();
  Done.Readers = std::move(Outcome.Readers);
  Result &Merged = Done.Document = std::move(Outcome.Document);
  Merged.HasFrames = Units.front().Options.Frames;
  Merged.Settings = Settings.Rules;
  Done.Units = std::move(Units);
  if (llvm::Error Failure = linkResult(Merged))
    return Failure;
  Done.Unselected = Merged.Findings;
  deduplicate(Done.Unselected);
  ConfigFinder Configs(Done.Root, Input.ConfigFile);
  SourceFiles Disk(Done.Root);
  if (llvm::Error Failure =
          finishResult(Merged, Configs, {Disk, &Running.Edits})
              .moveInto(Done.Hidden))
    return Failure;
  if (Outcome.CacheError)
    Done.Hidden.Warnings.push_back("results were not cached: " +
                                   *Outcome.CacheError);
  return Done;
}

llvm::Expected<Project::Checked>
Project::check(llvm::ArrayRef<PlannedUnit> Wanted, bool IsThorough) const {
  assert(!Wanted.empty() && "the root is that of a unit");
  std::vector<PlannedUnit> Units = Whole.Units;
  std::vector<bool> IsAllowed(Units.size(), IsThorough);
  for (const PlannedUnit &Each : Wanted) {
    size_t Index =
        std::ranges::find(Units, Each.Name, &PlannedUnit::Name) - Units.begin();
    if (Index == Units.size())
      Units.push_back(Each);
    IsAllowed.resize(Units.size());
    // Several targets may compile the file.
    for (; Index < Units.size() && Units[Index].Name == Each.Name; ++Index)
      IsAllowed[Index] = true;
  }
  return run(std::move(Units), [&](size_t Index) { return IsAllowed[Index]; });
}

llvm::Expected<Project::Checked> Project::measure(PlannedUnit Wanted) const {
  Wanted.Options.Frames = true;
  return run({std::move(Wanted)}, nullptr);
}

} // namespace awaitlens
