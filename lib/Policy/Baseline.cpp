#include "Policy/Baseline.h"
#include "Config/InputFile.h"
#include "Policy/Identity.h"
#include "Json/JsonMapping.h"

namespace awaitlens {

static std::string codeOf(const Finding &Found, SourceFiles &Sources) {
  constexpr size_t Longest = 200;
  return Sources.line(Found.Where)
      .value_or("")
      .trim()
      .take_front(Longest)
      .str();
}

static bool covers(const BaselineEntry &Entry, const Finding &Found) {
  return (!Entry.Signature || !Found.Signature ||
          withoutSpaces(*Entry.Signature) == withoutSpaces(*Found.Signature)) &&
         (!Entry.Bytes || Found.Bytes <= Entry.Bytes);
}

void writeBaseline(llvm::ArrayRef<Finding> Findings, SourceFiles &Sources,
                   llvm::raw_ostream &OS) {
  Baseline Accepted;
  for (const Finding &Found : Findings)
    Accepted.Entries.push_back(
        {Found.Where.File, Found.Function, std::string(nameOf(Found.Kind)),
         Found.Subject, codeOf(Found, Sources), Found.Signature, Found.Bytes});
  // Not by line, so that the file stays the same when code moves.
  llvm::sort(Accepted.Entries);
  writeAsJson(Accepted, OS, /*Indent=*/2);
  OS << '\n';
}

llvm::Expected<Baseline> readBaseline(llvm::StringRef Path) {
  llvm::Expected<std::string> Text = readInputFile(Path, MaxJsonBytes);
  if (!Text)
    return Text.takeError();
  static constexpr RequiredKey Required[] = {{"", "baseline_version"},
                                             {"", "findings"},
                                             {"findings", "rule"},
                                             {"findings", "file"}};
  Baseline Accepted;
  if (llvm::Error Failure =
          parseVersionedJson(*Text, jsonTarget(Accepted), Required,
                             "baseline_version", CurrentBaselineVersion))
    return llvm::createStringError(Path + ": " +
                                   llvm::toString(std::move(Failure)));
  return Accepted;
}

unsigned applyBaseline(const Baseline &Accepted, std::vector<Finding> &Findings,
                       SourceFiles &Sources) {
  std::map<std::string, std::vector<BaselineEntry>> Unused;
  for (const BaselineEntry &Entry : Accepted.Entries)
    Unused[identity(Entry.RuleName, Entry.File, Entry.Function, Entry.Subject)]
        .push_back(Entry);
  // A frame takes the smallest entry that it fits, and leaves the larger ones.
  for (std::vector<BaselineEntry> &Alike : llvm::make_second_range(Unused))
    std::ranges::stable_sort(Alike, {}, &BaselineEntry::Bytes);

  size_t Before = Findings.size();
  // Unchanged lines claim their entries first, so the one left over is new.
  for (bool SameCode : {true, false})
    llvm::erase_if(Findings, [&](const Finding &Found) {
      std::vector<BaselineEntry> &Alike = Unused[identity(Found)];
      std::string Code = withoutSpaces(codeOf(Found, Sources));
      auto Entry = llvm::find_if(Alike, [&](const BaselineEntry &Each) {
        return covers(Each, Found) &&
               (!SameCode || withoutSpaces(Each.Code) == Code);
      });
      if (Entry == Alike.end())
        return false;
      Alike.erase(Entry);
      return true;
    });
  return Before - Findings.size();
}

} // namespace awaitlens
