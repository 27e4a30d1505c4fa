#include "Driver/Earlier.h"

#include "Driver/Borrowing.h"
#include "Driver/EditedFileSystem.h"
#include "Driver/Paths.h"
#include "Policy/Novelty.h"

namespace awaitlens {
namespace {

/// The edits that take the work tree back.
SourceTexts undo(const Changes &Since, const FinishedRun &Today) {
  SourceTexts Edits;
  // An added file matters only where it hides another, or is in a unity build.
  for (const std::string &Path : Since.Added)
    if (std::string Name = projectPath(Path, Today.Root);
        Today.Readers.contains(Name))
      Edits[Name] = isCxxSource(Name) ? "" : RemovedFile;
  for (const auto &[Path, Text] : Since.Before)
    // Images and archives would only fill the cache's keys.
    if (std::string Name = projectPath(Path, Today.Root);
        !llvm::StringRef(Text).contains('\0') || Today.Readers.contains(Name))
      Edits[Name] = Text;
  // Today's flags and unity files may name the new place.
  for (const auto &[Old, New] : Since.Renamed)
    if (auto Edit = Edits.find(projectPath(New, Today.Root));
        Edit != Edits.end() && Old.find_first_of("\"\n") == std::string::npos)
      Edit->second = "#include \"" + Old + "\"\n";
  return Edits;
}

/// Guessed gets the names of the deleted sources, which no command describes.
std::vector<PlannedUnit> earlierUnits(const Changes &Since,
                                      const FinishedRun &Today,
                                      std::set<std::string> &Guessed) {
  std::map<std::string, std::string> OldNames;
  for (const auto &[Old, New] : Since.Renamed)
    OldNames[New] = Old;
  std::vector<PlannedUnit> Units;
  for (const PlannedUnit &Each : Today.Units)
    if (auto Old = OldNames.find(Each.Sources.back()); Old != OldNames.end())
      Units.push_back(borrowUnit(Each, Old->second));
    else if (!Since.Added.contains(Each.Sources.back()))
      Units.push_back(Each);
  for (const std::string &Path : llvm::make_first_range(Since.Before))
    if (isCxxSource(Path) && !Since.Renamed.contains(Path) &&
        !llvm::sys::fs::exists(Path)) {
      const PlannedUnit &Lender = nearestLender(Today.Units, Path);
      // A run of some sources does not answer for the rest of the project.
      if (!Today.IsWholeProject &&
          !Since.Added.contains(Lender.Sources.front()) &&
          commonFolder(Path) != commonFolder(Lender.Sources.front()))
        continue;
      Guessed.insert(Units.emplace_back(borrowUnit(Lender, Path)).Name);
    }
  return Units;
}

} // namespace

llvm::Expected<EarlierRun> analyseEarlier(const FinishedRun &Today,
                                          const Changes &Since,
                                          ConfigFinder &Configs) {
  assert(Today.Running.Memory && "every unit would be analysed twice");
  RunOptions Running = Today.Running;
  Running.Edits = undo(Since, Today);
  std::set<std::string> Guessed;
  std::vector<PlannedUnit> Units = earlierUnits(Since, Today, Guessed);
  RunOutcome Outcome = runUnits(Units, Running);
  EarlierRun Made{.Document = std::move(Outcome.Document),
                  .Analysed = Units.size() - Outcome.CacheHits};
  Result &Document = Made.Document;
  Document.HasFrames = Today.Document.HasFrames;
  Document.Settings = Today.Document.Settings;
  std::erase_if(Document.Units, [&](const Unit &Each) {
    if (Each.Status == UnitStatus::Ok || !Guessed.contains(Each.File))
      return false;
    Made.Warnings.push_back("left out the deleted " + Each.File +
                            ", which does not compile with its neighbour's "
                            "flags");
    return true;
  });
  for (const std::string &Link : Since.Relinked)
    if (std::string Target = realPath(Link);
        llvm::any_of(llvm::make_first_range(Today.Readers),
                     [&](const std::string &File) {
                       return isWithin(pathFrom(Today.Root, File), Target);
                     }))
      Made.Warnings.push_back("the symbolic link " +
                              projectPath(Link, Today.Root) +
                              " changed, and both sides follow today's");

  if (llvm::Error Failure = linkResult(Document))
    return Failure;
  SourceFiles Disk(Today.Root);
  EditedSources Sources(Disk, &Running.Edits);
  if (llvm::Error Failure =
          finishResult(Document, Configs, Sources).takeError())
    return Failure;
  std::map<std::string, std::string> Renamed;
  for (const auto &[Old, New] : Since.Renamed)
    Renamed[projectPath(Old, Today.Root)] = projectPath(New, Today.Root);
  Made.OldFindings = findOldFindings({Document.Findings, Sources},
                                     {Today.Document.Findings, Disk}, Renamed);
  return Made;
}

} // namespace awaitlens
