#include "Config/ConfigFinder.h"
#include "Config/Spelling.h"
#include "Console.h"
#include "Driver/Repairs.h"
#include "Policy/Baseline.h"
#include "Report/Findings.h"
#include "Report/Terminal.h"
#include "Since.h"
#include "llvm/ADT/StringExtras.h"
#include "Json/Json.h"
#include <fstream>
#include <set>

namespace awaitlens {
namespace {

void writeFindings(llvm::StringRef Format, const Result &Document,
                   SourceFiles &Sources, llvm::raw_ostream &OS,
                   llvm::raw_ostream &StepSummary) {
  if (Format == "json")
    return writeJson(Document, OS);
  if (Format == "sarif")
    return writeSarif(Document, Sources, OS);
  if (Format == "github")
    return writeGitHubAnnotations(Document, OS, StepSummary);
  if (Format == "gitlab")
    return writeGitLabReport(Document, OS);
  OS.enable_colors(OS.has_colors() && !std::getenv("NO_COLOR"));
  writeDiagnostics(Document.Findings, Sources, OS);
}

/// GitHub shows the Markdown in this file on the run's page.
void appendToStepSummary(llvm::StringRef Text) {
  const char *File = std::getenv("GITHUB_STEP_SUMMARY");
  if (!File || Text.empty())
    return;
  std::ofstream Summary(File, std::ios::app);
  if (!(Summary << std::string_view(Text) << std::flush))
    printWarning("cannot write the step's summary to " + llvm::Twine(File));
}

/// Whether each limit was checked against the sizes that ship. If not, it says
/// why.
bool judgesLimits(const Arguments &Given, const Analysis &Done) {
  if (Done.Hidden.LimitWithoutFrames)
    printError(*Done.Hidden.LimitWithoutFrames +
               " limits the size of frames, and this result has none; "
               "save one with `awaitlens audit --format=json`");
  return acceptsSubstitutes(Given, Done.Hidden.Substitutes) &&
         !Done.Hidden.LimitWithoutFrames;
}

/// Whether a finding is as severe as --fail-on, or else its configuration,
/// asks.
llvm::Expected<bool> failsRun(const Arguments &Given, const Analysis &Done) {
  ConfigFinder Configs(Done.Root, Given.value("--config"));
  for (const Finding &Each : Done.Document.Findings) {
    std::string Path = Configs.absolutePath(Each.Where.File);
    llvm::Expected<const Config &> Governing = Configs.forFile(Path);
    if (!Governing)
      return Governing.takeError();
    std::optional<Severity> Lowest =
        Given.has("--fail-on") ? fromName<Severity>(Given.value("--fail-on"))
                               : Governing->lintSettingsFor(Path).FailOn;
    if (Each.Level >= Lowest.value_or(Severity::Note))
      return true;
  }
  return false;
}

/// Offers fixes, and under --fix applies them. Gives how many findings are
/// gone.
llvm::Expected<size_t> repair(const Arguments &Given, Analysis &Done) {
  if (!Given.has("--no-fixes"))
    offerFixes(Done);
  return Given.has("--fix") ? fixSources(Done) : 0;
}

/// The fingerprints of the findings that the revision of --since had too.
llvm::Expected<std::set<std::string>> findOld(const Arguments &Given,
                                              const Analysis &Done) {
  if (!Done.Since || Done.Document.Findings.empty())
    return std::set<std::string>();
  llvm::Expected<EarlierRun> Earlier = analyseRevision(Given, Done);
  if (!Earlier)
    return Earlier.takeError();
  return std::move(Earlier->OldFindings);
}

void printSummary(const Analysis &Done, unsigned Excused, unsigned Old,
                  unsigned Fixed) {
  std::set<std::string> Notes;
  size_t Analysed = 0;
  for (const Unit &Each : Done.Document.Units) {
    Notes.insert(Each.Notes.begin(), Each.Notes.end());
    Analysed += Each.Status == UnitStatus::Ok;
  }
  for (const std::string &Note : Notes)
    printNote(Note);
  std::string Line = countOf(Done.Document.Findings.size(), "finding") +
                     " in " + countOf(Analysed, "unit");
  for (auto [Count, Fate] :
       {std::pair(Fixed, "fixed"), std::pair(Excused, "in the baseline"),
        std::pair(Old, "not new"),
        std::pair(Done.Hidden.Suppressed, "suppressed by NOLINT"),
        std::pair(Done.Hidden.Unproven, "more with --strict"),
        std::pair(unsigned(Done.Document.Unchecked.size()),
                  "not fully checked")})
    if (Count)
      Line += "; " + std::to_string(Count) + ' ' + Fate;
  printLine(Line);
}

/// Accepts every finding, and returns their number.
llvm::Expected<unsigned> acceptAll(const std::string &Path, Analysis &Done,
                                   bool IsComplete, SourceFiles &Sources) {
  if (!IsComplete || Done.Document.Part)
    return llvm::createStringError(Path +
                                   " was not written: a baseline needs every "
                                   "unit, and every limit checked");
  if (llvm::Error Unwritten = writeOutput(Path, [&](llvm::raw_ostream &OS) {
        writeBaseline(Done.Document.Findings, Sources, OS);
      }))
    return Unwritten;
  return std::exchange(Done.Document.Findings, {}).size();
}

llvm::Expected<ExitStatus> lint(const Arguments &Given) {
  std::string NewBaseline = Given.value("--write-baseline");
  if (llvm::Error Refused = checkWritable(
          Given.value("-o"), {Given.value("--baseline"), NewBaseline}))
    return Refused;
  if (Given.has("--fix") && (Given.has("--from") || Given.has("--no-fixes")))
    return llvm::createStringError(
        "--fix compiles each fix first, so it takes no --from or --no-fixes");
  if (llvm::Error Misfit = checkFitsSince(Given))
    return Misfit;
  Baseline Accepted;
  if (Given.has("--baseline") && NewBaseline.empty())
    if (llvm::Error Invalid =
            readBaseline(Given.value("--baseline")).moveInto(Accepted))
      return Invalid;
  llvm::Expected<Analysis> Done =
      analyseInput(Given, Given.Operands, Wanted::Findings);
  if (!Done)
    return Done.takeError();

  bool IsComplete =
      judgesLimits(Given, *Done) && Done->status() != ExitStatus::Failure;
  if (llvm::any_of(Accepted.Entries, [](const BaselineEntry &Each) {
        return Each.RuleName == nameOf(Rule::FrameTooLarge) && !Each.Bytes;
      }))
    printNote(Given.value("--baseline") +
              " excuses frames without saying their size, so they may grow; "
              "--write-baseline records it");

  // Both see all findings, or one entry could excuse two that are alike.
  llvm::Expected<std::set<std::string>> Old = findOld(Given, *Done);
  if (!Old)
    return Old.takeError();
  SourceFiles Sources(Done->Root);
  std::vector<Finding> &Findings = Done->Document.Findings;
  llvm::Expected<unsigned> Excused =
      NewBaseline.empty() ? applyBaseline(Accepted, Findings, Sources)
                          : acceptAll(NewBaseline, *Done, IsComplete, Sources);
  if (!Excused)
    return Excused.takeError();
  size_t NotNew = std::erase_if(Findings, [&](const Finding &Each) {
    return Old->contains(Each.Fingerprint);
  });
  llvm::Expected<size_t> Fixed = repair(Given, *Done);
  if (!Fixed)
    return Fixed.takeError();
  llvm::Expected<bool> Fails = failsRun(Given, *Done);
  if (!Fails)
    return Fails.takeError();
  std::string StepSummary;
  llvm::raw_string_ostream Overflow(StepSummary);
  llvm::Expected<ExitStatus> Status =
      deliver(Given,
              !IsComplete ? ExitStatus::Failure
              : *Fails    ? ExitStatus::Findings
                          : ExitStatus::Done,
              [&](llvm::raw_ostream &OS) {
                writeFindings(Given.value("--format"), Done->Document, Sources,
                              OS, Overflow);
              });
  appendToStepSummary(StepSummary);
  printSummary(*Done, *Excused, NotNew, *Fixed);
  return Status;
}

const CommandRegistration Lint({
    .Name = "lint",
    .Operands = "[INPUT]",
    .Summary = "Report borrows that can dangle, and frames over their limits",
    .Groups = withInputOptions(
        {formatOption({"text", "json", "sarif", "github", "gitlab"}),
         {"--since", "REV",
          "Report only the findings that this git revision did not have"},
         {"--baseline", "FILE", "Report only the findings that are not in it"},
         {"--write-baseline", "FILE", "Accept today's findings into it"},
         {"--fail-on", "SEVERITY",
          "Give status 1 only for findings of this severity or above",
          namesOf<Severity>()},
         {"--fix", "", "Apply the fixes that findings have"},
         {"--no-fixes", "", "Save the time that it takes to try fixes"},
         {"--dump-flow", "NAME",
          "For developers: print the analysis of these functions"},
         outputOption()}),
    .Examples = {{"awaitlens lint -p build", "Check a project."},
                 {"awaitlens lint -p build --since HEAD",
                  "What your uncommitted work broke."},
                 {"awaitlens lint -p build src/net --max-frame-size 1020",
                  "Check one folder, and the sizes of its frames too."},
                 {"awaitlens lint -p build --baseline known.json "
                  "--format=sarif -o lint.sarif",
                  "Fail on new findings only."}},
    .Run = lint,
});

} // namespace
} // namespace awaitlens
