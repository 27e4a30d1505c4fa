#include "Driver/Finish.h"

#include "Driver/Merger.h"
#include "Driver/Omissions.h"
#include "Driver/Paths.h"
#include "Driver/PlainUnits.h"
#include "Link/Link.h"
#include "Policy/Policy.h"
#include "Report/Terminal.h"
#include "Report/Wording.h"
#include "Sizes/Budgets.h"
#include "Sizes/Explain.h"
#include "Sizes/Graph.h"

namespace awaitlens {
namespace {

/// Gives the coroutines that a limit applies to.
llvm::Expected<std::vector<const Coroutine *>>
checkBudgets(Result &Merged, ConfigFinder &Configs) {
  std::map<const Coroutine *, std::optional<uint64_t>> Limits;
  std::vector<const Coroutine *> Limited;
  for (const Coroutine &Each : Merged.Coroutines) {
    std::string Path = Configs.absolutePath(Each.Where.File);
    llvm::Expected<const Config &> Governing = Configs.forFile(Path);
    if (!Governing)
      return Governing.takeError();
    Limits[&Each] =
        Governing->frameLimitFor(Each, Path, Merged.Settings.MaxFrameSize);
    if ((Limits[&Each] || Each.Budget) &&
        isChecked(Rule::FrameTooLarge, Path, *Governing,
                  Merged.Settings.Checks.value_or("")))
      Limited.push_back(&Each);
  }
  applyBudgets(Merged, [&](const Coroutine &Each) { return Limits[&Each]; });
  return Limited;
}

/// A database may list a header that only compiles where it is included.
void excuseIncludedHeaders(Result &Merged) {
  for (Unit &Each : Merged.Units)
    if (Each.Status == UnitStatus::Failed && !isCxxSource(Each.File) &&
        Merged.MadeFrom && Merged.MadeFrom->Sources.contains(Each.File))
      Each = {.File = Each.File,
              .Flags = Each.Flags,
              .Notes = {"a header that does not compile alone was analysed "
                        "where it is included"}};
}

/// What one unit hides, another may show.
void unhideShown(Result &Merged) {
  std::set<std::pair<Location, HiddenKind>> Shown;
  for (const Finding &Each : Merged.Findings)
    Shown.emplace(Each.Where, HiddenKind::Finding);
  for (const Coroutine &Each : Merged.Coroutines)
    if (!Each.Library)
      Shown.emplace(Each.Where, HiddenKind::Coroutine);
  std::erase_if(Merged.Hidden, [&](const HiddenItem &Each) {
    return Shown.contains({Each.Where, Each.Kind});
  });
}

} // namespace

llvm::Expected<std::optional<std::string>>
findFrameLimits(const Result &Merged, ConfigFinder &Configs) {
  std::set<std::string> Files;
  for (const Unit &Each : Merged.Units)
    Files.insert(Each.File);
  if (Merged.MadeFrom)
    for (const std::string &File :
         llvm::make_first_range(Merged.MadeFrom->Sources))
      Files.insert(File);
  for (const std::string &File : Files) {
    llvm::Expected<const Config &> Governing = Configs.forFile(File);
    if (!Governing)
      return Governing.takeError();
    if (Governing->hasFrameLimits() &&
        isChecked(Rule::FrameTooLarge, Configs.absolutePath(File), *Governing,
                  Merged.Settings.Checks.value_or("")))
      return Governing->File;
  }
  return std::nullopt;
}

llvm::Error linkResult(Result &Merged) {
  if (Merged.Part) {
    Merged.Part->Candidates = Merged.Findings;
  } else {
    settlePlainUnits(Merged.Units);
    excuseIncludedHeaders(Merged);
  }
  llvm::Expected<LinkOutcome> Linked = linkUnits(Merged.Units, Merged.Findings);
  if (!Linked)
    return Linked.takeError();
  llvm::append_range(Merged.Findings, Linked->Findings);
  // A shard's own link sees less than the whole one will.
  if (!Merged.Part)
    llvm::append_range(Merged.Unchecked, Linked->Unchecked);
  llvm::sort(Merged.Unchecked);
  Merged.Unchecked.erase(llvm::unique(Merged.Unchecked),
                         Merged.Unchecked.end());
  unhideShown(Merged);
  return llvm::Error::success();
}

llvm::Expected<FindingCounts>
finishResult(Result &Merged, ConfigFinder &Configs, EditedSources Sources) {
  explainFrames(Merged);
  Merged.Graph = buildAwaitGraph(Merged);
  llvm::Expected<std::vector<const Coroutine *>> Limited =
      checkBudgets(Merged, Configs);
  if (!Limited)
    return Limited.takeError();
  deduplicate(Merged.Findings);

  llvm::Expected<Selection> Selected = selectFindings(
      std::move(Merged.Findings),
      {Merged.Settings.Checks.value_or(""), Merged.Settings.Strict}, Configs,
      std::move(Sources));
  if (!Selected)
    return Selected.takeError();
  Merged.Findings = std::move(Selected->Findings);
  placeFindings(Merged);
  FindingCounts Counts{Selected->Suppressed, Selected->Unproven,
                       std::move(Selected->Warnings),
                       describeHidden(Merged, *Selected),
                       whySubstituted(Merged.Units, *Limited)};
  if (size_t Estimates = llvm::count_if(
          *Limited, [](const Coroutine *Each) { return isEstimate(*Each); });
      Estimates && !Merged.Settings.Strict)
    Counts.Notes.push_back("only --strict holds " +
                           countOf(Estimates, "estimated frame") +
                           " to a limit; the compiler gave no size");
  if (!Merged.HasFrames)
    if (llvm::Error Invalid = findFrameLimits(Merged, Configs)
                                  .moveInto(Counts.LimitWithoutFrames))
      return Invalid;
  if (!Merged.Part) {
    llvm::append_range(Counts.Notes, describeUnmatched(Merged, Configs));
    Merged.MadeFrom.reset();
  }
  return Counts;
}

} // namespace awaitlens
