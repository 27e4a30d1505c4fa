#include "Config/ConfigFinder.h"
#include "Config/Glob.h"
#include "Console.h"
#include "Driver/Output.h"
#include "Driver/SourceEdits.h"
#include "Input.h"
#include "Report/Terminal.h"
#include "Shrink/PlanText.h"
#include "Shrink/Shrink.h"
#include "llvm/Support/Path.h"
#include "Json/JsonMapping.h"

namespace awaitlens {
namespace {

/// A header outside the project is somebody else's to edit.
bool isOwn(const Coroutine &Subject) {
  const std::string &File = Subject.Where.File;
  return !Subject.Library && (llvm::sys::path::is_relative(File) ||
                              llvm::is_contained(Subject.Units, File));
}

llvm::Expected<std::vector<const Coroutine *>>
chooseCoroutines(const Arguments &Given, const Analysis &Done) {
  ConfigFinder Configs(Done.Root, Given.value("--config"));
  std::string Filter = "*" + Given.value("--filter") + "*";
  std::vector<const Coroutine *> Chosen;
  for (const Coroutine &Each : Done.Document.Coroutines) {
    const std::string &File = Each.Where.File;
    if (!isOwn(Each) ||
        !(matchesName(Filter, Each.Name) || matchesName(Filter, File)))
      continue;
    llvm::Expected<const Config &> Settings = Configs.forFile(File);
    if (!Settings)
      return Settings.takeError();
    if (!Settings->excludes(Configs.absolutePath(File)))
      Chosen.push_back(&Each);
  }
  if (Chosen.empty() && Given.has("--filter"))
    return llvm::createStringError("no coroutine of the project matches '" +
                                   Given.value("--filter") + "'");
  return Chosen;
}

/// Marks the units that compiled at first, and failed while being measured.
void addFailures(llvm::ArrayRef<Unit> Measured, std::vector<Unit> &All) {
  for (const Unit &Each : Measured) {
    auto Same = std::ranges::find(All, Each.File, &Unit::File);
    if (Each.Status == UnitStatus::Ok || Same == All.end())
      continue;
    printError("cannot measure edits in " + Each.File + ": " +
               Each.Error.value_or(""));
    Same->Status = Each.Status;
    Same->Error = Each.Error;
  }
}

llvm::Error fix(const std::string &Root, const ShrinkPlan &Plan) {
  std::vector<const Edit *> Safe = Plan.edits(/*OnlySafe=*/true);
  SourceTexts Edited = applyEdits(Plan.Sources, Safe);
  if (llvm::Error Failure = replaceSources(Root, Plan.Sources, Edited))
    return Failure;
  size_t Left = Plan.edits().size() - Safe.size();
  printNote("applied " + countOf(Safe.size(), "safe edit") + " in " +
            countOf(Edited.size(), "file") +
            (Left ? ", and left " + std::to_string(Left) + " to review" : ""));
  return llvm::Error::success();
}

void present(const Arguments &Given, const ShrinkPlan &Plan,
             llvm::raw_ostream &OS) {
  std::string Format = Given.value("--format");
  if (Format == "text") {
    writePlan(Plan, OS);
  } else if (Format == "diff") {
    writePatch(Plan, /*OnlySafe=*/Given.has("--fix"), OS);
  } else {
    writeAsJson(Plan, OS);
    OS << '\n';
  }
}

llvm::Expected<ExitStatus> run(const Arguments &Given) {
  if (Given.has("--from"))
    return llvm::createStringError(
        "shrink compiles each edit, so it needs the sources and not --from");
  llvm::Expected<Analysis> Done =
      analyseInput(Given, Given.Operands, Wanted::Trials);
  if (!Done)
    return Done.takeError();
  ShrinkRequest Request{.Root = Done->Root,
                        .Units = Done->Units,
                        .Readers = &Done->Readers,
                        .IsWholeProject = Done->IsWholeProject &&
                                          Done->status() == ExitStatus::Done,
                        .Running = Done->Running,
                        .Progress = printProgress};
  if (llvm::Error Failure =
          chooseCoroutines(Given, *Done).moveInto(Request.Coroutines))
    return Failure;
  llvm::Expected<ShrinkPlan> Plan = planShrinking(Request);
  if (!Plan)
    return Plan.takeError();
  addFailures(Plan->Units, Done->Document.Units);
  Plan->Units = Done->Document.Units;
  for (Unit &Each : Plan->Units)
    Each.Facts.reset();

  if (llvm::Error Failure =
          writeOutput(Given.value("-o"), [&](llvm::raw_ostream &OS) {
            present(Given, *Plan, OS);
          }))
    return Failure;
  // Whoever interrupts it does not want files edited.
  if (Given.has("--fix") && Plan->WasCutShort)
    printNote("no file was edited, since not all was measured");
  else if (Given.has("--fix"))
    if (llvm::Error Failure = fix(Done->Root, *Plan))
      return Failure;
  return Done->status();
}

const CommandRegistration Shrink(
    {.Name = "shrink",
     .Operands = "[INPUT]",
     .Summary = "Propose edits that make frames smaller, and measure each",
     .Groups = withInputOptions(
         {formatOption({"text", "json", "diff"}),
          {"--fix", "", "Apply the edits that cannot change behaviour"},
          {"--filter", "TEXT", "Only coroutines whose name or file has TEXT"},
          outputOption()}),
     .Examples = {{"awaitlens shrink -p build",
                   "See the edits and their savings"},
                  {"awaitlens shrink -p build --fix", "Apply the safe ones"},
                  {"awaitlens shrink -p build --format=diff -o shrink.patch",
                   "Save them all, to review and give to git apply"}},
     .Run = run});

} // namespace
} // namespace awaitlens
