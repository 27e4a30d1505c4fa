#include "Policy/Baseline.h"
#include "Policy/Identity.h"
#include "Report/JsonMapping.h"
#include "llvm/Support/MemoryBuffer.h"

namespace awaitlens {

static std::string codeOf(const Finding &Found, SourceFiles &Sources) {
  constexpr size_t Longest = 200;
  return Sources.line(Found.Where)
      .value_or("")
      .trim()
      .take_front(Longest)
      .str();
}

void writeBaseline(llvm::ArrayRef<Finding> Findings, SourceFiles &Sources,
                   llvm::raw_ostream &OS) {
  Baseline Accepted;
  for (const Finding &Found : Findings)
    Accepted.Entries.push_back({Found.Where.File, Found.Function,
                                std::string(nameOf(Found.Kind)), Found.Subject,
                                codeOf(Found, Sources)});
  // Not by line, so that the file stays the same when code moves.
  llvm::sort(Accepted.Entries);
  writeAsJson(Accepted, OS, /*Indent=*/2);
  OS << '\n';
}

llvm::Expected<Baseline> readBaseline(llvm::StringRef Path) {
  auto Buffer = llvm::MemoryBuffer::getFile(Path, /*IsText=*/false,
                                            /*RequiresNullTerminator=*/false);
  if (!Buffer)
    return llvm::createStringError(Path + ": " + Buffer.getError().message());
  static constexpr RequiredKey Required[] = {{"", "baseline_version"},
                                             {"", "findings"},
                                             {"findings", "rule"},
                                             {"findings", "file"}};
  llvm::StringRef Text = (*Buffer)->getBuffer();
  Baseline Accepted;
  if (llvm::Error Failure =
          parseVersionedJson(Text, jsonTarget(Accepted), Required,
                             "baseline_version", CurrentBaselineVersion))
    return llvm::createStringError(Path + ": " +
                                   llvm::toString(std::move(Failure)));
  return Accepted;
}

unsigned applyBaseline(const Baseline &Accepted, std::vector<Finding> &Findings,
                       SourceFiles &Sources) {
  std::map<std::string, std::vector<std::string>> Unused;
  for (const BaselineEntry &Entry : Accepted.Entries)
    Unused[identity(Entry.RuleName, Entry.File, Entry.Function, Entry.Subject)]
        .push_back(withoutSpaces(Entry.Code));

  size_t Before = Findings.size();
  // Unchanged lines claim their entries first, so the one left over is new.
  for (bool SameCode : {true, false})
    llvm::erase_if(Findings, [&](const Finding &Found) {
      std::vector<std::string> &Codes = Unused[identity(Found)];
      auto Entry =
          SameCode ? llvm::find(Codes, withoutSpaces(codeOf(Found, Sources)))
                   : Codes.begin();
      if (Entry == Codes.end())
        return false;
      Codes.erase(Entry);
      return true;
    });
  return Before - Findings.size();
}

} // namespace awaitlens
