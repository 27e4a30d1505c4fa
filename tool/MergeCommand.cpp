#include "Input.h"
#include "Json/Json.h"

namespace awaitlens {

static llvm::Expected<ExitStatus> merge(const Arguments &Given) {
  if (Given.Operands.empty())
    return llvm::createStringError("merge needs the results to merge");
  llvm::Expected<Analysis> Done = mergeSaved(Given, Given.Operands);
  if (!Done)
    return Done.takeError();
  return deliver(Given, Done->status(),
                 [&](llvm::raw_ostream &OS) { writeJson(Done->Document, OS); });
}

static const CommandRegistration Merge({
    .Name = "merge",
    .Operands = "PART.json|DIR...",
    .Summary = "Join shards, or the results of single units, into one result",
    .Groups = {{"Options", {outputOption(), rootOption()}}, ruleOptions()},
    .Examples = {{"awaitlens merge part-*.json -o all.json",
                  "The result that one run without --shard would give."},
                 {"awaitlens merge build -o all.json",
                  "Every *.awaitlens.json in a folder."}},
    .Run = merge,
});

} // namespace awaitlens
