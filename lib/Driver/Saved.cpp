#include "Driver/Saved.h"

#include "Driver/Merger.h"
#include "Driver/PluginResults.h"
#include "Driver/Shards.h"
#include "Link/Link.h"
#include "llvm/Support/FileSystem.h"
#include "Json/Json.h"

namespace awaitlens {

llvm::Expected<SavedResults> readSaved(llvm::ArrayRef<std::string> Paths,
                                       bool Complete, const std::string &Root) {
  SavedResults Saved;
  std::vector<std::string> &Files = Saved.Files;
  Merger Merged;
  for (const std::string &Path : Paths) {
    if (!llvm::sys::fs::is_directory(Path)) {
      Files.push_back(Path);
      continue;
    }
    llvm::Expected<BuildFolder> Found = findPluginResults(Path);
    if (!Found)
      return Found.takeError();
    if (Found->Results.empty() && Found->Missing.empty())
      return llvm::createStringError("no *" + PluginResultSuffix + " in " +
                                     Path);
    llvm::append_range(Files, Found->Results);
    Merged.add({.Units = std::move(Found->Missing)});
  }
  llvm::sort(Files);

  StalenessCheck Build(Root);
  ShardRoll Roll;
  std::optional<RuleSettings> Settings;
  std::optional<Shard> Part;
  for (const std::string &File : Files) {
    llvm::Expected<Result> Read = readResult(File);
    if (!Read)
      return Read.takeError();
    Build.failIfStale(File, *Read);
    if (llvm::Error Stray = Roll.add(File, *Read))
      return Stray;
    if (Settings && *Settings != Read->Settings)
      return llvm::createStringError(
          File + " and " + Files.front() +
          " were made with different --checks, --strict or --max-frame-size");
    Settings = Read->Settings;
    llvm::append_range(Saved.Selected, Read->Findings);
    Part = std::move(Read->Part);
    // What the shard's own link found is found again, if it can be linked.
    if (Part && llvm::none_of(Read->Units, hasOutdatedFacts))
      Read->Findings.clear();
    if (Part)
      llvm::append_range(Read->Findings, std::exchange(Part->Candidates, {}));
    // Only selected findings have fingerprints.
    Saved.HasCandidates |=
        Part || Read->MadeFrom || llvm::any_of(Read->Findings, [](auto &Each) {
          return Each.Fingerprint.empty();
        });
    Merged.add(std::move(*Read));
  }
  Saved.IsFinished = Files.size() == 1 && !Saved.HasCandidates &&
                     !Files.front().ends_with(PluginResultSuffix);
  Saved.Document = Merged.take();
  Saved.Document.Settings = Settings.value_or(RuleSettings());
  llvm::Error Incomplete = Roll.checkComplete();
  if (Incomplete && (Complete || Files.size() > 1))
    return Incomplete;
  if (llvm::errorToBool(std::move(Incomplete)))
    Saved.Document.Part = std::move(Part);
  return Saved;
}

} // namespace awaitlens
