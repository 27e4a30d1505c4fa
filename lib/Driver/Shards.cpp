#include "Driver/Shards.h"

#include "Model/Identification.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"
#include "Json/JsonMapping.h"

using llvm::createStringError;

namespace awaitlens {

static std::string label(unsigned Index, unsigned Count) {
  return std::to_string(Index) + "/" + std::to_string(Count);
}

std::optional<Shard> parseShard(llvm::StringRef Text) {
  auto [Index, Count] = Text.split('/');
  Shard Part;
  if (!llvm::to_integer(Index, Part.Index, 10) ||
      !llvm::to_integer(Count, Part.Count, 10) || Part.Index < 1 ||
      Part.Index > Part.Count)
    return std::nullopt;
  return Part;
}

void keepShard(Plan &Planned, const RuleSettings &Settings, Shard &Part) {
  std::string Run;
  llvm::raw_string_ostream OS(Run);
  writeAsJson(Settings, OS);
  std::vector<PlannedUnit> Kept;
  for (auto [Position, Each] : llvm::enumerate(Planned.Units)) {
    AnalysisOptions &Options = Each.Options;
    OS << Each.Name << '\0' << llvm::join(Each.ShownFlags, " ") << '\0'
       << Options.Frames << Options.Stack << Options.SystemHeaders
       << Each.Command.Gcc.has_value() << Each.Command.Clang.has_value()
       << Options.HeaderFilter.value_or("") << '\0';
    for (const std::string &File : Each.Sources)
      if (!Planned.isGenerated(File))
        OS << digestOfFile(File);
    // A unit of another shard may need its bodies.
    Options.AlwaysParse = true;
    // Neighbours cost about the same, so dealing them out evens the load.
    if (Position % Part.Count == Part.Index - 1)
      Kept.push_back(std::move(Each));
  }
  Planned.Units = std::move(Kept);
  Part.Run = llvm::utohexstr(llvm::xxh3_64bits(Run), /*LowerCase=*/true, 16);
}

llvm::Error ShardRoll::add(const std::string &File, const Result &Read) {
  if (llvm::Error Misfit = addProvenance(File, Read))
    return Misfit;
  return addShard(File, Read.Part);
}

llvm::Error ShardRoll::addProvenance(const std::string &File,
                                     const Result &Read) {
  // A finished result may be joined with any other.
  if (!Read.MadeFrom && !Read.Part)
    return llvm::Error::success();
  // Only the first release did not name itself.
  std::string Own = Read.MadeFrom ? Read.MadeFrom->Release : "0.1.0";
  if (!Release)
    Release = {Own, File};
  if (Release->first != Own)
    return createStringError(File + " was made by awaitlens " + Own + ", but " +
                             Release->second + " by " + Release->first);
  if (!Read.MadeFrom)
    return llvm::Error::success();
  for (const auto &[Source, Digest] : Read.MadeFrom->Sources)
    if (auto &[Known, Reader] =
            DigestOfSource.try_emplace(Source, Digest, File).first->second;
        Known != Digest)
      return createStringError(File + " and " + Reader +
                               " were made from different versions of " +
                               Source);
  for (const Unit &Each : Read.Units)
    if (Each.Status == UnitStatus::Ok && !Each.Facts)
      return createStringError(File + " has no `facts` for " + Each.File +
                               ", so findings that span units would be lost");
  return llvm::Error::success();
}

llvm::Error ShardRoll::addShard(const std::string &File,
                                const std::optional<Shard> &Part) {
  if (FirstFile.empty()) {
    FirstFile = File;
    if (Part)
      First = Shard{Part->Index, Part->Count, Part->Run};
  }
  if (Part.has_value() != First.has_value())
    return createStringError((Part ? File : FirstFile) + " is a shard, but " +
                             (Part ? FirstFile : File) + " is not");
  if (!Part)
    return llvm::Error::success();
  std::string Own = File + " is shard " + label(Part->Index, Part->Count);
  if (Part->Index < 1 || Part->Index > Part->Count)
    return createStringError(Own + ", which no run has");
  if (Part->Count != First->Count)
    return createStringError(Own + ", but " + FirstFile + " is shard " +
                             label(First->Index, First->Count));
  if (Part->Run != First->Run)
    return createStringError(Own + " of another run than " + FirstFile +
                             ": their sources, flags or options differ");
  auto [Known, IsNew] = FileOfShard.try_emplace(Part->Index, File);
  if (!IsNew)
    return createStringError(Own + ", and so is " + Known->second);
  return llvm::Error::success();
}

llvm::Error ShardRoll::checkComplete() const {
  if (!First || FileOfShard.size() == First->Count)
    return llvm::Error::success();
  constexpr size_t MostNamed = 20;
  size_t Lacking = First->Count - FileOfShard.size();
  std::vector<std::string> Missing;
  for (unsigned Index = 1; Missing.size() < std::min(Lacking, MostNamed);
       ++Index)
    if (!FileOfShard.contains(Index))
      Missing.push_back(label(Index, First->Count));
  if (Lacking > MostNamed)
    Missing.push_back("and " + std::to_string(Lacking - MostNamed) + " more");
  return createStringError(
      (Lacking == 1 ? "missing shard " : "missing shards ") +
      llvm::join(Missing, ", "));
}

} // namespace awaitlens
