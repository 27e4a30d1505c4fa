#include "Lsp/Tasks.h"

#include "Driver/Fixes.h"
#include "Driver/Output.h"
#include "Driver/Paths.h"
#include "Driver/Repairs.h"
#include "Html/HtmlReport.h"
#include "Lsp/DrawFindings.h"
#include "Lsp/DrawFrames.h"
#include "Lsp/Project.h"
#include "Shrink/Measure.h"
#include "Shrink/TrialUnits.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/Path.h"

namespace awaitlens {
namespace fs = llvm::sys::fs;
namespace {

Drawing drawFixes(Project::Checked &Done, const Document &Shown,
                  Places &Texts) {
  std::vector<Finding> &Findings = Done.Document.Findings;
  std::erase_if(Findings, [&](const Finding &Each) {
    return !Texts.isIn(Each.Where, Shown) || !mayHaveFix(Each);
  });
  offerFixes(Done);
  Drawing Drawn;
  for (const Finding &Each : Findings)
    if (Each.Repair)
      drawFix(Each, Shown, Texts, Drawn);
    else
      Drawn.IsPartial = !Done.Postponed.empty();
  return Drawn;
}

Drawing drawFrames(const Result &Measured, const Document &Shown,
                   Places &Texts) {
  Drawing Drawn;
  for (CoroutineId Id : coroutinesIn(Measured, Shown, Texts))
    drawFrame(Measured, Id, Shown, Drawn);
  for (const Finding &Each : Measured.Findings)
    if (Each.Kind == Rule::FrameTooLarge && Texts.isIn(Each.Where, Shown))
      drawFinding(Each, Shown, Texts, Drawn);
  return Drawn;
}

llvm::Expected<Drawing> drawEdits(const Project::Checked &Done,
                                  const Document &Shown, const Places &Texts) {
  std::map<Location, const Coroutine *> Wasteful;
  for (CoroutineId Id : coroutinesIn(Done.Document, Shown, Texts))
    if (const Coroutine &Each = Done.Document.Coroutines[Id]; isWasteful(Each))
      Wasteful[Each.Where] = &Each;
  PlannedUnit Compiled = Done.Units.front();
  Compiled.Options.EditedFiles = Done.Running.Edits;
  Compiled.Options.EditedFiles[projectPath(Shown.Path, Done.Root)] =
      Shown.text();
  TrialUnits Trials({Compiled}, Done.Running);
  auto Measure = [&](size_t) {
    auto Sites = llvm::make_first_range(Wasteful);
    Drawing Drawn;
    for (const FramePlan &Each :
         measureUnit(Trials[0], {Sites.begin(), Sites.end()},
                     [](const ShrinkPlan &) {})
             .Frames)
      drawShrinking(Each, *Wasteful.at(Each.Where), Shown, Drawn);
    return Drawn.encode();
  };
  // In a worker, for the limits on time and memory.
  std::optional<llvm::Expected<std::string>> Answer;
  runInChildren(1, Done.Running.Limits, Measure,
                [&](size_t, llvm::Expected<std::string> Given) {
                  Answer.emplace(std::move(Given));
                });
  if (!*Answer)
    return Answer->takeError();
  return Drawing::decode(**Answer);
}

/// The report reads its sources from a folder, so unsaved ones need a copy.
llvm::Error writePage(const Project::Checked &Done, Places &Texts,
                      const std::string &Page) {
  llvm::SmallString<128> Copy;
  if (std::error_code Cause = fs::createUniqueDirectory(Page, Copy))
    return llvm::createFileError(Page, Cause);
  llvm::scope_exit Remove([&] { std::ignore = fs::remove_directories(Copy); });
  for (const std::string &File : llvm::make_first_range(Done.Readers)) {
    if (llvm::sys::path::is_absolute(File))
      continue;
    std::string Path = pathFrom(Copy, File);
    std::ignore = fs::create_directories(llvm::sys::path::parent_path(Path));
    if (llvm::Error Unwritten = replaceFile(
            Path,
            [&](llvm::raw_ostream &OS) {
              OS << Texts.documentOf({File}).text();
            },
            Durability::None))
      return Unwritten;
  }
  return writeOutput(Page, [&](llvm::raw_ostream &OS) {
    writeHtmlReport(Done.Document, {.Root = Copy.c_str()}, OS);
  });
}

llvm::Expected<Drawing> draw(const TaskContext &Context, Extra Wanted,
                             const Document &Shown, const std::string &Page) {
  Project Own(Context.Settings, Context.Open,
              databaseOf(Shown, Context.Settings));
  llvm::Expected<PlannedUnit> Planned = Own.unitFor(Shown);
  if (!Planned)
    return Planned.takeError();
  llvm::Expected<Project::Checked> Done =
      Wanted == Extra::Fixes ? Own.check(*Planned, /*IsThorough=*/false)
                             : Own.measure(*Planned);
  if (!Done)
    return Done.takeError();
  if (Wanted != Extra::Fixes && Done->hasFailedUnit())
    return llvm::createStringError(
        Done->Document.Units.front().Error.value_or(""));
  Places Texts(Context.Open, Done->Root);
  switch (Wanted) {
  case Extra::Fixes:
    return drawFixes(*Done, Shown, Texts);
  case Extra::Frames:
    return drawFrames(Done->Document, Shown, Texts);
  case Extra::Shrinking:
    return drawEdits(*Done, Shown, Texts);
  case Extra::Page:
    if (llvm::Error Unwritten = writePage(*Done, Texts, Page))
      return Unwritten;
    return Drawing();
  }
  llvm_unreachable("every kind is handled");
}

} // namespace

llvm::StringRef failureOf(Extra Wanted) {
  return std::array{"no frames", "no fixes", "no edits to shrink frames",
                    "no report"}[static_cast<size_t>(Wanted)];
}

void drawExtra(const TaskContext &Context, Extra Wanted, const Document &Shown,
               const std::string &Page) {
  llvm::Expected<Drawing> Drawn = draw(Context, Wanted, Shown, Page);
  Context.Tell(Report::Drawn,
               (Drawn ? *Drawn
                      : drawFailure(Shown, toString(Drawn.takeError()),
                                    failureOf(Wanted)))
                   .encode());
}

} // namespace awaitlens
