#include "Console.h"
#include "Report/ComparisonText.h"
#include "Report/Terminal.h"
#include "Since.h"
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

struct Sides {
  Result Old, New;
  Comparison Changes;
};

llvm::Expected<Sides> compareSaved(const Arguments &Given) {
  if (Given.Operands.size() != 2 || Given.CompilerFlags)
    return llvm::createStringError("diff takes two saved results, OLD.json "
                                   "NEW.json, or else --since REV");
  for (const OptionGroup &Group : withInputOptions({}))
    for (const Option &Each : Group.Options)
      if (Given.has(Each.Name) && Each.Name != builtinClangOption().Name)
        return llvm::createStringError(
            "diff analyses nothing without --since, so it takes no " +
            Each.Name);
  if (llvm::Error Refused = Given.checkOutputs(Given.Operands))
    return Refused;
  Sides Both;
  for (auto [File, Side] :
       llvm::zip_equal(Given.Operands, std::array{&Both.Old, &Both.New}))
    if (llvm::Error Failure = readWholeResult(File).moveInto(*Side))
      return Failure;
  Both.Changes = compareResults(Both.Old, Both.New);
  return Both;
}

llvm::Expected<Sides> compareWithRevision(const Arguments &Given) {
  if (llvm::Error Misfit = checkFitsSince(Given))
    return Misfit;
  llvm::Expected<Analysis> Done = analyseInput(Given, Given.Operands);
  if (!Done)
    return Done.takeError();
  llvm::Expected<EarlierRun> Earlier = analyseRevision(Given, *Done);
  if (!Earlier)
    return Earlier.takeError();
  Sides Both{std::move(Earlier->Document), std::move(Done->Document)};
  Both.Changes = compareResults(Both.Old, Both.New);
  // With the sources at hand, findings are followed through moves and renames.
  Both.Changes.NewFindings = Both.New.Findings;
  std::erase_if(Both.Changes.NewFindings, [&](const Finding &Each) {
    return Earlier->OldFindings.contains(Each.Fingerprint);
  });
  return Both;
}

llvm::Expected<ExitStatus> run(const Arguments &Given) {
  std::optional<uint64_t> Limit;
  if (llvm::Error Failure = Given.readBytes("--fail-on-growth", Limit))
    return Failure;
  llvm::Expected<Sides> Both =
      Given.has("--since") ? compareWithRevision(Given) : compareSaved(Given);
  if (!Both)
    return Both.takeError();
  const auto &[Old, New, Changes] = *Both;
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
     .Operands = "OLD.json NEW.json | --since REV [INPUT]",
     .Summary = "Compare two results or revisions: what grew, and why",
     .Groups = withInputOptions(
         {formatOption({"text", "json", "markdown"}),
          {"--since", "REV", "Compare INPUT with this git revision of it"},
          {"--fail-on-growth", "BYTES",
           "Exit with status 1 if a frame grew by more than this"},
          {"--fail-on-lost-elision", "",
           "Exit with status 1 if an elided call now allocates"},
          outputOption()}),
     .Examples = {{"awaitlens diff base.json head.json --fail-on-growth 64",
                   "Fail if a frame grew by more than 64 bytes"},
                  {"awaitlens diff -p build --since main --format=markdown",
                   "Write a comment for a pull request"}},
     .Run = run});

} // namespace
} // namespace awaitlens
