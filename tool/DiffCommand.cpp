#include "Console.h"
#include "Input.h"
#include "Report/ComparisonText.h"
#include "Report/Terminal.h"
#include "Sizes/Budgets.h"
#include "Sizes/Compare.h"
#include "Json/JsonMapping.h"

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

llvm::Expected<ExitStatus> judge(const Comparison &Changes,
                                 std::optional<uint64_t> Limit,
                                 bool NeedsElisions) {
  if (!Changes.FramesCompared)
    return llvm::createStringError(
        llvm::Twine(Limit ? "--fail-on-growth" : "--fail-on-lost-elision") +
        " needs two results with frames");
  ExitStatus Status = ExitStatus::Done;
  auto Fail = [&](const llvm::Twine &Why) {
    printError(Why);
    Status = ExitStatus::Findings;
  };
  auto Lose = [&](const std::string &Caller, const std::string &Callee) {
    if (NeedsElisions)
      Fail("'" + Caller + "' now allocates the frame of '" + Callee +
           "', which was elided");
  };
  for (const FrameChange &Each : Changes.Frames) {
    if (Limit && growsPast(Each, *Limit))
      Fail("the frame of '" + Each.Name + "' grew by " +
           countOf(Each.NewSize - Each.OldSize, "byte") +
           ", and --fail-on-growth allows " + llvm::Twine(*Limit));
    for (const std::string &Callee : Each.ElisionsLost)
      Lose(Each.Name, Callee);
  }
  for (const Launch &Each : Changes.LaunchesNotElided)
    Lose(Each.Caller, Each.Call.Name);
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
  bool NeedsElisions = Given.has("--fail-on-lost-elision");
  bool IsGate = Limit || NeedsElisions;
  llvm::Expected<ExitStatus> Status =
      IsGate ? judge(Changes, Limit, NeedsElisions) : ExitStatus::Done;
  std::set<std::string> Substitutes;
  for (const Result *Side : {&Old, &New})
    Substitutes.merge(whySubstituted(
        Side->Units,
        llvm::to_vector(llvm::make_pointer_range(Side->Coroutines))));
  if (Status && ((IsGate && !acceptsSubstitutes(Given, Substitutes)) ||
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
                  {"--fail-on-lost-elision", "",
                   "Exit with status 1 if an elided call now allocates"},
                  builtinClangOption(),
                  outputOption()}}},
     .Examples = {{"awaitlens diff base.json head.json --fail-on-growth 64",
                   "Fail if a frame grew by more than 64 bytes"},
                  {"awaitlens diff base.json head.json --format=markdown",
                   "Write a comment for a pull request"}},
     .Run = run});

} // namespace
} // namespace awaitlens
