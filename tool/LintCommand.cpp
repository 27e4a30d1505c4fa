#include "Console.h"
#include "Input.h"
#include "Policy/Baseline.h"
#include "Report/Findings.h"
#include "Report/Json.h"
#include "Report/Terminal.h"
#include "llvm/ADT/StringExtras.h"
#include <set>

namespace awaitlens {
namespace {

void writeFindings(llvm::StringRef Format, const Result &Document,
                   SourceFiles &Sources, llvm::raw_ostream &OS) {
  if (Format == "json")
    return writeJson(Document, OS);
  if (Format == "sarif")
    return writeSarif(Document, Sources, OS);
  if (Format == "github")
    return writeGitHubAnnotations(Document, OS);
  if (Format == "gitlab")
    return writeGitLabReport(Document, OS);
  OS.enable_colors(OS.has_colors() && !std::getenv("NO_COLOR"));
  writeDiagnostics(Document.Findings, Sources, OS);
}

void printSummary(const Analysis &Done, unsigned Excused) {
  std::set<std::string> Notes;
  size_t Analysed = 0;
  for (const Unit &Each : Done.Document.Units) {
    Notes.insert(Each.Notes.begin(), Each.Notes.end());
    Analysed += Each.Status == UnitStatus::Ok;
  }
  for (const std::string &Note : Notes)
    printNote(Note);
  llvm::errs() << countOf(Done.Document.Findings.size(), "finding") << " in "
               << countOf(Analysed, "unit");
  for (auto [Count, Fate] :
       {std::pair(Excused, "in the baseline"),
        std::pair(Done.Hidden.Suppressed, "suppressed by NOLINT"),
        std::pair(Done.Hidden.Unproven, "more with --strict")})
    if (Count)
      llvm::errs() << "; " << Count << ' ' << Fate;
  llvm::errs() << '\n';
}

/// Accepts every finding, and returns their number.
llvm::Expected<unsigned> acceptAll(const std::string &Path, Analysis &Done,
                                   SourceFiles &Sources) {
  if (Done.status() == ExitStatus::Failure || Done.Document.Part)
    return llvm::createStringError(
        Path + " was not written: a baseline needs every unit");
  if (llvm::Error Unwritten = writeOutput(Path, [&](llvm::raw_ostream &OS) {
        writeBaseline(Done.Document.Findings, Sources, OS);
      }))
    return Unwritten;
  return std::exchange(Done.Document.Findings, {}).size();
}

llvm::Expected<ExitStatus> lint(const Arguments &Given) {
  std::string NewBaseline = Given.value("--write-baseline");
  if (llvm::Error Unwritable = checkWritable(NewBaseline))
    return Unwritable;
  Baseline Accepted;
  if (Given.has("--baseline") && NewBaseline.empty())
    if (llvm::Error Invalid =
            readBaseline(Given.value("--baseline")).moveInto(Accepted))
      return Invalid;
  llvm::Expected<Analysis> Done =
      analyseInput(Given, Given.Operands, Wanted::Findings);
  if (!Done)
    return Done.takeError();

  SourceFiles Sources(Done->Root);
  std::vector<Finding> &Findings = Done->Document.Findings;
  llvm::Expected<unsigned> Excused =
      NewBaseline.empty() ? applyBaseline(Accepted, Findings, Sources)
                          : acceptAll(NewBaseline, *Done, Sources);
  if (!Excused)
    return Excused.takeError();
  llvm::Expected<ExitStatus> Status = deliver(
      Given,
      Done->status(Findings.empty() ? ExitStatus::Done : ExitStatus::Findings),
      [&](llvm::raw_ostream &OS) {
        writeFindings(Given.value("--format"), Done->Document, Sources, OS);
      });
  printSummary(*Done, *Excused);
  return Status;
}

const CommandRegistration Lint({
    .Name = "lint",
    .Operands = "[INPUT]",
    .Summary = "Report borrows that can dangle, and frames over their limits",
    .Groups = withInputOptions(
        {formatOption({"text", "json", "sarif", "github", "gitlab"}),
         {"--baseline", "FILE", "Report only the findings that are not in it"},
         {"--write-baseline", "FILE", "Accept today's findings into it"},
         outputOption()}),
    .Examples = {{"awaitlens lint -p build", "Check a project."},
                 {"awaitlens lint -p build src/net --max-frame-size 1020",
                  "Check one folder, and the sizes of its frames too."},
                 {"awaitlens lint -p build --baseline known.json "
                  "--format=sarif -o lint.sarif",
                  "Fail on new findings only."}},
    .Run = lint,
});

} // namespace
} // namespace awaitlens
