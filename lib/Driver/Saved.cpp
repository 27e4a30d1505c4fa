#include "Driver/Saved.h"

#include "Driver/Merger.h"
#include "Driver/Shards.h"
#include "Report/Json.h"
#include "llvm/Support/FileSystem.h"

namespace awaitlens {
namespace fs = llvm::sys::fs;

static llvm::Error addFiles(const std::string &Path,
                            std::vector<std::string> &Files) {
  if (!fs::is_directory(Path)) {
    Files.push_back(Path);
    return llvm::Error::success();
  }
  size_t Before = Files.size();
  std::error_code Cause;
  for (fs::recursive_directory_iterator Entry(Path, Cause, false), End;
       !Cause && Entry != End; Entry.increment(Cause))
    if (llvm::StringRef(Entry->path()).ends_with(SavedUnitSuffix))
      Files.push_back(Entry->path());
  if (Cause)
    return llvm::createStringError(Path + ": " + Cause.message());
  if (Files.size() == Before)
    return llvm::createStringError("no *" + SavedUnitSuffix + " in " + Path);
  return llvm::Error::success();
}

llvm::Expected<SavedResults> readSaved(llvm::ArrayRef<std::string> Paths,
                                       bool Complete) {
  std::vector<std::string> Files;
  for (const std::string &Path : Paths)
    if (llvm::Error Failure = addFiles(Path, Files))
      return Failure;
  llvm::sort(Files);

  SavedResults Saved;
  Merger Merged;
  ShardRoll Roll;
  std::optional<RuleSettings> Settings;
  std::optional<Shard> Part;
  for (const std::string &File : Files) {
    llvm::Expected<Result> Read = readResult(File);
    if (!Read)
      return Read.takeError();
    if (llvm::Error Stray = Roll.add(File, Read->Part))
      return Stray;
    if (Settings && *Settings != Read->Settings)
      return llvm::createStringError(
          File + " and " + Files.front() +
          " were made with different --checks, --strict or --max-frame-size");
    Settings = Read->Settings;
    llvm::append_range(Saved.Selected, Read->Findings);
    Part = std::move(Read->Part);
    if (Part)
      Read->Findings = std::exchange(Part->Candidates, {});
    // Only selected findings have fingerprints.
    Saved.HasCandidates |= Part || llvm::any_of(Read->Findings, [](auto &Each) {
                             return Each.Fingerprint.empty();
                           });
    Merged.add(std::move(*Read));
  }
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
