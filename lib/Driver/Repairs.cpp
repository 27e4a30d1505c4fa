#include "Driver/Repairs.h"
#include "Driver/Fixes.h"
#include "Driver/SourceEdits.h"
#include <set>

namespace awaitlens {

namespace {

FixableSources sourcesOf(const FinishedRun &Done) {
  return {Done.Root, Done.Running.Edits};
}

Result rerun(const FinishedRun &Done, const std::set<size_t> &Chosen,
             llvm::function_ref<void(AnalysisOptions &)> Change) {
  std::vector<PlannedUnit> Units;
  for (size_t Index : Chosen) {
    AnalysisOptions &Options = Units.emplace_back(Done.Units[Index]).Options;
    Options.Frames = false;
    Options.AlwaysParse = true;
    Change(Options);
  }
  return runUnits(Units, Done.Running).Document;
}

std::optional<std::vector<Finding>> analyseEdited(const FinishedRun &Done,
                                                  const SourceTexts &Edited) {
  std::set<size_t> Affected;
  for (const std::string &File : llvm::make_first_range(Edited)) {
    auto Found = Done.Readers.find(File);
    // A header's edit must be tried in every unit that may include it. One
    // outside the project is somebody else's.
    if (Found == Done.Readers.end() ||
        (!isCxxSource(File) && (File.starts_with('/') || !Done.IsWholeProject ||
                                Done.hasFailedUnit())))
      return std::nullopt;
    Affected.insert(Found->second.begin(), Found->second.end());
  }
  Result After = rerun(Done, Affected, [&](AnalysisOptions &Each) {
    Each.EditedFiles = Edited;
  });
  std::set<std::string> Names;
  for (const Unit &Each : After.Units) {
    if (Each.Status != UnitStatus::Ok)
      return std::nullopt;
    Names.insert(Each.File);
  }
  for (const Unit &Each : Done.Document.Units)
    if (!Names.contains(Each.File))
      After.Units.push_back(Each);
  if (llvm::errorToBool(linkResult(After)))
    return std::nullopt;
  return std::move(After.Findings);
}

} // namespace

void offerFixes(FinishedRun &Done) {
  std::vector<Finding> Wanted;
  std::set<size_t> Chosen;
  for (const Finding &Each : Done.Document.Findings) {
    if (!mayHaveFix(Each))
      continue;
    Wanted.push_back(Each);
    // The unit of the call has the coroutine too, if that is a template.
    const Note *Suspension = Each.note(NoteRole::Suspension);
    for (const Location &Where :
         {Each.Where, Suspension ? Suspension->Where : Each.Where})
      if (auto Found = Done.Readers.find(Where.File);
          Found != Done.Readers.end())
        Chosen.insert(Found->second.front());
  }
  if (Chosen.empty())
    return;
  chooseFixes(Done.Document.Findings,
              rerun(Done, Chosen,
                    [&](AnalysisOptions &Each) { Each.ToRepair = Wanted; })
                  .Findings,
              Done.Unselected, sourcesOf(Done),
              std::bind_front(analyseEdited, std::cref(Done)));
}

llvm::Expected<size_t> fixSources(FinishedRun &Done) {
  std::vector<Finding> &Findings = Done.Document.Findings;
  llvm::Expected<FixedSources> Sources = applyFixes(Findings, sourcesOf(Done));
  if (!Sources)
    return Sources.takeError();
  auto HasFix = [](const Finding &Each) { return Each.Repair.has_value(); };
  std::vector<Finding> Fixed;
  llvm::copy_if(Findings, std::back_inserter(Fixed), HasFix);
  if (Fixed.empty())
    return 0;
  if (!fixesWork(Fixed, Done.Unselected, sourcesOf(Done),
                 std::bind_front(analyseEdited, std::cref(Done))))
    return llvm::createStringError("each fix works alone, but they do not work "
                                   "together, so no file was edited");
  if (llvm::Error Failure =
          replaceSources(Done.Root, Sources->Original, Sources->Edited))
    return Failure;
  return std::erase_if(Findings, HasFix);
}

} // namespace awaitlens
