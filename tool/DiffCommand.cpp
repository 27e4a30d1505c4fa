#include "Console.h"
#include "Input.h"
#include "Report/ComparisonText.h"
#include "Report/JsonMapping.h"
#include "Report/Terminal.h"
#include "Sizes/Budgets.h"
#include "Sizes/Compare.h"

namespace awaitlens {
namespace {

bool hasFailedUnit(const Result &Side) {
  return llvm::any_of(Side.Units, [](const Unit &Each) {
    return Each.Status == UnitStatus::Failed;
  });
}

void present(llvm::StringRef Format, const Comparison &Changes,
             llvm::raw_ostream &OS) {
  if (Format == "text") {
    writeComparison(Changes, OS);
  } else if (Format == "markdown") {
    writeComparisonMarkdown(Changes, OS);
  } else {
    writeAsJson(Changes, OS);
    OS << '\n';
  }
}

llvm::Expected<ExitStatus> judge(const Comparison &Changes, uint64_t Limit) {
  if (!Changes.FramesCompared)
    return llvm::createStringError(
        "--fail-on-growth needs two results with frames");
  ExitStatus Status = ExitStatus::Done;
  for (const FrameChange &Each : Changes.Frames)
    if (growsPast(Each, Limit)) {
      printError("the frame of '" + Each.Name + "' grew by " +
                 countOf(Each.NewSize - Each.OldSize, "byte") +
                 ", and --fail-on-growth allows " + llvm::Twine(Limit));
      Status = ExitStatus::Findings;
    }
  return Status;
}

llvm::Expected<ExitStatus> run(const Arguments &Given) {
  if (Given.Operands.size() != 2 || Given.CompilerFlags)
    return llvm::createStringError(
        "diff takes two saved results: OLD.json NEW.json");
  std::optional<uint64_t> Limit;
  if (llvm::Error Failure = Given.readBytes("--fail-on-growth", Limit))
    return Failure;
  if (llvm::Error Refused = Given.checkOutputs(Given.Operands))
    return Refused;
  Result Old, New;
  if (llvm::Error Failure = readWholeResult(Given.Operands[0]).moveInto(Old))
    return Failure;
  if (llvm::Error Failure = readWholeResult(Given.Operands[1]).moveInto(New))
    return Failure;

  Comparison Changes = compareResults(Old, New);
  for (const std::string &Each : Changes.Warnings)
    printWarning(Each);
  if (llvm::Error Failure =
          writeOutput(Given.value("-o"), [&](llvm::raw_ostream &OS) {
            present(Given.value("--format"), Changes, OS);
          }))
    return Failure;
  llvm::Expected<ExitStatus> Status =
      Limit ? judge(Changes, *Limit) : ExitStatus::Done;
  std::set<std::string> Substitutes;
  for (const Result *Side : {&Old, &New})
    Substitutes.merge(whySubstituted(
        Side->Units,
        llvm::to_vector(llvm::make_pointer_range(Side->Coroutines))));
  if (Status && ((Limit && !acceptsSubstitutes(Given, Substitutes)) ||
                 hasFailedUnit(Old) || hasFailedUnit(New)))
    return ExitStatus::Failure;
  return Status;
}

const CommandRegistration Diff(
    {.Name = "diff",
     .Operands = "OLD.json NEW.json",
     .Summary = "Compare two saved results: what grew, and why",
     .Groups = {{"Options",
                 {formatOption({"text", "json", "markdown"}),
                  {"--fail-on-growth", "BYTES",
                   "Exit with status 1 if a frame grew by more than this"},
                  builtinClangOption(),
                  outputOption()}}},
     .Examples = {{"awaitlens diff base.json head.json --fail-on-growth 64",
                   "Fail if a frame grew by more than 64 bytes"},
                  {"awaitlens diff base.json head.json --format=markdown",
                   "Write a comment for a pull request"}},
     .Run = run});

} // namespace
} // namespace awaitlens
