#include "Config/Spelling.h"
#include "Console.h"
#include "Input.h"
#include "Report/Audit.h"
#include "Report/Terminal.h"
#include "Json/Json.h"

namespace awaitlens {

static llvm::Expected<ExitStatus> audit(const Arguments &Given) {
  AuditOptions Options{.Order = *fromName<AuditOrder>(Given.value("--sort")),
                       .Filter = Given.value("--filter"),
                       .Library = Given.has("--system-headers"),
                       .Instantiations = Given.has("--instantiations")};
  if (llvm::Error Invalid = Given.readNumber("--top", Options.Top))
    return Invalid;
  bool AsJson = Given.value("--format") == "json";
  for (llvm::StringRef Name : {"--top", "--filter", "--sort"})
    if (AsJson && Given.has(Name))
      printWarning(Name + " applies to the table; the JSON is always whole");
  llvm::Expected<Analysis> Done = analyseInput(Given, Given.Operands);
  if (!Done)
    return Done.takeError();
  if (!AsJson && Given.has("--filter"))
    if (size_t Hidden = countFilteredOut(Done->Document, Options))
      printNote(countOf(Hidden, "coroutine") + " hidden by --filter '" +
                Options.Filter + "'");
  return deliver(Given, Done->status(), [&](llvm::raw_ostream &OS) {
    if (AsJson)
      writeJson(Done->Document, OS);
    else
      writeAudit(Done->Document, Options, OS);
  });
}

static const CommandRegistration Audit({
    .Name = "audit",
    .Operands = "[INPUT]",
    .Summary = "List the coroutines' frames, largest first",
    .Groups = withInputOptions(
        {formatOption({"text", "json"}),
         {"--sort", "COLUMN", "The order of the table", namesOf<AuditOrder>()},
         {"--top", "N", "List only the first N"},
         {"--filter", "TEXT", "List only names or files that contain TEXT"},
         {"--instantiations", "", "List each instantiation of a template"},
         outputOption()}),
    .Examples = {{"awaitlens audit -p build --top 20",
                  "The 20 largest frames of a project."},
                 {"awaitlens audit server.cpp -- -std=c++23 -O1 -Iinclude",
                  "One file, with these compiler flags."},
                 {"awaitlens audit -p build --format=json -o frames.json",
                  "Save everything, for --from and diff."}},
    .Run = audit,
});

} // namespace awaitlens
