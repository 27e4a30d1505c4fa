#include "Since.h"

#include "Console.h"
#include "Report/Terminal.h"

namespace awaitlens {

llvm::Error checkFitsSince(const Arguments &Given) {
  for (llvm::StringRef Name : {"--from", "--shard", "--write-baseline"})
    if (Given.has("--since") && Given.has(Name))
      return llvm::createStringError(
          "--since analyses and compares two whole versions, so it takes no " +
          Name);
  return llvm::Error::success();
}

llvm::Expected<EarlierRun> analyseRevision(const Arguments &Given,
                                           const Analysis &Done) {
  assert(Done.Since && "the changes were not read");
  ConfigFinder Configs(Done.Root, Given.value("--config"));
  llvm::Expected<EarlierRun> Earlier =
      analyseEarlier(Done, *Done.Since, Configs);
  if (!Earlier)
    return Earlier.takeError();
  std::string Revision = Given.value("--since");
  llvm::for_each(Earlier->Warnings, printWarning);
  for (const Unit &Each : Earlier->Document.Units)
    if (Each.Status == UnitStatus::Failed)
      printWarning(Each.File + " was not analysed as of " + Revision +
                   ", so all its findings count as new:\n" +
                   Each.Error.value_or(""));
  if (Given.has("-v"))
    printNote("analysed " + countOf(Earlier->Analysed, "unit") + " as of " +
              Revision);
  return Earlier;
}

} // namespace awaitlens
