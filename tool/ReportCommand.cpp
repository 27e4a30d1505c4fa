#include "Console.h"
#include "Html/HtmlReport.h"
#include "Input.h"
#include "Inspect/Population.h"
#include "Sizes/Compare.h"

namespace awaitlens {

static llvm::Expected<ExitStatus> report(const Arguments &Given) {
  if (!Given.has("-o"))
    return llvm::createStringError("report needs -o, as in -o report.html");
  if (Given.has("--empty"))
    return deliver(Given, ExitStatus::Done, writeEmptyHtmlPage);
  std::optional<Result> Older;
  if (Given.has("--compare"))
    if (llvm::Error Invalid =
            readWholeResult(Given.value("--compare")).moveInto(Older))
      return Invalid;
  std::optional<inspect::Snapshot> Taken;
  if (Given.has("--snapshot")) {
    std::string File = Given.value("--snapshot");
    if (llvm::Error Refused = Given.checkOutputs(File))
      return Refused;
    if (llvm::Error Invalid = inspect::readSnapshot(File).moveInto(Taken))
      return Invalid;
  }
  llvm::Expected<Analysis> Done =
      analyseInput(Given, Given.Operands,
                   Given.has("--from") ? Wanted::Findings : Wanted::Frames);
  if (!Done)
    return Done.takeError();
  HtmlOptions Options{.Root = Done->Root,
                      .IncludeSource = !Given.has("--no-source")};
  if (Older)
    Options.Changes = compareResults(*Older, Done->Document);
  if (Taken)
    if (llvm::Error Misfit =
            inspect::populate(Done->Document, *Taken).moveInto(Options.Counts))
      return Misfit;
  return deliver(Given, Done->status(), [&](llvm::raw_ostream &OS) {
    for (const std::string &Warning :
         writeHtmlReport(std::move(Done->Document), std::move(Options), OS))
      printWarning(Warning);
  });
}

static const CommandRegistration Report({
    .Name = "report",
    .Operands = "[INPUT] -o FILE",
    .Summary = "Write one HTML file with the states, frames and findings",
    .Groups = withInputOptions(
        {{.Name = "-o",
          .Value = "FILE",
          .Help = "The file to write",
          .Alias = "--output"},
         {"--compare", "FILE", "Show what changed since this saved result"},
         {"--snapshot", "FILE", "Show the counts of this JSON from inspect"},
         {"--no-source", "", "Leave the source code out of the report"},
         {"--empty", "", "Write the page alone; it opens any saved result"}}),
    .Examples = {{"awaitlens report -p build -o report.html",
                  "A report that opens in a browser, offline."},
                 {"awaitlens report --from new.json --compare old.json -o "
                  "report.html",
                  "What grew between two saved results, and why."}},
    .Run = report,
});

} // namespace awaitlens
