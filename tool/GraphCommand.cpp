#include "Driver/Output.h"
#include "Input.h"
#include "Report/GraphText.h"
#include "Json/Json.h"

namespace awaitlens {
namespace {

llvm::Expected<ExitStatus> run(const Arguments &Given) {
  llvm::Expected<Analysis> Done = analyseInput(Given, Given.Operands);
  if (!Done)
    return Done.takeError();
  if (!Done->Document.HasFrames)
    return llvm::createStringError(
        "this result holds no frames; `audit --format=json` saves them");
  return deliver(Given, Done->status(), [&](llvm::raw_ostream &OS) {
    if (Given.value("--format") == "json")
      writeJson(Done->Document, OS);
    else
      writeGraph(Done->Document, OS);
  });
}

const CommandRegistration Graph(
    {.Name = "graph",
     .Operands = "[INPUT]",
     .Summary = "Show who awaits whom, and the peak memory of each entry point",
     .Groups = withInputOptions({formatOption({"text", "json"}),
                                 outputOption()}),
     .Examples = {{"awaitlens graph -p build",
                   "Entry points, cycles and calls across all units"}},
     .Run = run});

} // namespace
} // namespace awaitlens
