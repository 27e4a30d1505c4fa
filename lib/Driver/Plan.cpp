#include "Driver/Plan.h"

#include "Config/Glob.h"
#include "Driver/Paths.h"
#include "Driver/Root.h"
#include "Driver/Translator.h"
#include "Model/Location.h"
#include "Report/Terminal.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using llvm::createStringError;
using llvm::StringRef;

namespace awaitlens {
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;
namespace {

struct Build {
  std::string Folder;
  std::vector<TranslatedCommand> Commands;
  std::optional<std::vector<std::string>> FixedFlags;
};

llvm::Expected<std::vector<std::string>> sourcesUnder(StringRef Folder) {
  std::vector<std::string> Found;
  std::error_code Cause;
  for (fs::recursive_directory_iterator Entry(Folder, Cause, false), End;
       !Cause && Entry != End; Entry.increment(Cause)) {
    StringRef Name = path::filename(Entry->path());
    if (Name.starts_with(".") || Name == "CMakeFiles")
      Entry.no_push();
    else if (isCxxSource(Name))
      Found.push_back(Entry->path());
  }
  if (Cause)
    return createStringError(Folder + ": " + Cause.message());
  return Found;
}

/// The unit whose flags suit File best: its namesake, or else its neighbour.
const TranslatedCommand *nearestUnit(const Build &Project, StringRef File) {
  auto Closeness = [&](const TranslatedCommand &Each) {
    return std::tuple(Each.Kind == CommandKind::Cxx && !Each.Error,
                      path::stem(Each.RealFile) == path::stem(File),
                      commonFolder({Each.RealFile, File.str()}).size(),
                      -StringRef(Each.RealFile).count('/') - 1,
                      StringRef(Each.RealFile));
  };
  auto Best = std::ranges::max_element(Project.Commands, {}, Closeness);
  return Best != Project.Commands.end() && std::get<0>(Closeness(*Best))
             ? &*Best
             : nullptr;
}

/// Without a '/' in front, Glob may begin in any folder of the project.
bool excludes(StringRef Glob, StringRef File, StringRef Root) {
  bool IsPath = Glob.starts_with("/") || Glob.starts_with("./") ||
                Glob.starts_with("../");
  if (IsPath)
    return matchesPath(realPath(Glob), File);
  Glob.consume_front("*/");
  return matchesPath(("**/" + Glob).str(), projectPath(File, Root));
}

class Planner {
public:
  explicit Planner(const ProjectInput &Input) : Input(Input), Commands(Input) {}

  llvm::Expected<Plan> run() {
    if (llvm::Error Failure = chooseAll())
      return Failure;
    if (!Input.Root.empty() && !fs::is_directory(Input.Root))
      return createStringError("--root: " + Input.Root + " is no folder");
    Plan Made{.Root = Input.Root.empty() ? root() : realPath(Input.Root)};
    for (const std::string &Glob : Input.Excluded)
      if (llvm::none_of(Chosen, [&](const Choice &Each) {
            return excludes(Glob, Each.Command.RealFile, Made.Root);
          }))
        Made.Notes.push_back("--exclude '" + Glob + "' matches no unit");
    for (Choice &Each : Chosen)
      add(std::move(Each), Made);
    if (Made.Units.empty())
      return createStringError("--exclude leaves no unit to analyse");
    sortAndDeduplicate(Made.Units);
    if (OtherLanguages)
      Made.Notes.push_back("skipped " + countOf(OtherLanguages, "file") +
                           " in other languages than C++");
    if (!Commands.ignoredFlags().empty() && !Input.ForGcc)
      Made.Notes.push_back("ignored flags that Clang does not take: " +
                           llvm::join(Commands.ignoredFlags(), " "));
    return Made;
  }

private:
  struct Choice {
    TranslatedCommand Command;
    /// The file whose flags it borrows.
    std::string Lender;
  };

  llvm::Error chooseAll() {
    std::optional<std::string> Named;
    if (!Input.Database.empty()) {
      Named = fs::is_directory(Input.Database) ? databaseIn(Input.Database)
                                               : Input.Database;
      if (!Named)
        return createStringError("no compile_commands.json or "
                                 "compile_flags.txt in " +
                                 Input.Database);
    }
    for (const std::string &Path : Input.Paths)
      if (llvm::Error Failure = choosePath(Path, Named))
        return Failure;
    if (!Input.Paths.empty())
      return llvm::Error::success();

    if (!Named)
      Named = databaseAbove(realPath("."));
    if (!Named)
      return createStringError(
          "no input: give a file, or -p with the folder of a "
          "compile_commands.json (CMake writes one with "
          "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON)");
    llvm::Expected<Build &> Project = load(*Named);
    if (!Project)
      return Project.takeError();
    return chooseFolder(Project->FixedFlags ? Project->Folder : "/", &*Project,
                        *Named);
  }

  llvm::Error choosePath(const std::string &Path,
                         std::optional<std::string> DatabaseFile) {
    if (std::error_code Cause = fs::access(Path, fs::AccessMode::Exist))
      return createStringError(Path + ": " + Cause.message());
    if (Path.ends_with(".json"))
      return createStringError(Path + " is no source file: a compilation "
                                      "database goes after -p, and a saved "
                                      "result after --from");
    bool IsFolder = fs::is_directory(Path);
    std::string Absolute = pathFrom(realPath("."), Path);
    if (!DatabaseFile && !Input.Flags)
      DatabaseFile = databaseAbove(
          realPath(IsFolder ? StringRef(Path) : path::parent_path(Path)));
    Build *Project = nullptr;
    if (DatabaseFile) {
      llvm::Expected<Build &> Loaded = load(*DatabaseFile);
      if (!Loaded)
        return Loaded.takeError();
      Project = &*Loaded;
    }
    return IsFolder ? chooseFolder(realPath(Path), Project, Path)
                    : chooseFile(Absolute, Project);
  }

  llvm::Error chooseFolder(const std::string &Folder, const Build *Project,
                           StringRef Label) {
    size_t Before = Chosen.size();
    if (Project && !Project->FixedFlags) {
      for (const TranslatedCommand &Each : Project->Commands) {
        if (!isWithin(Each.RealFile, Folder) && !isWithin(Each.File, Folder))
          continue;
        OtherLanguages += Each.Kind == CommandKind::OtherLanguage;
        if (Each.Kind == CommandKind::Cxx)
          Chosen.push_back({Each});
      }
    } else {
      llvm::Expected<std::vector<std::string>> Files = sourcesUnder(Folder);
      if (!Files)
        return Files.takeError();
      for (const std::string &File : *Files)
        chooseLoose(File, Project);
    }
    if (Chosen.size() == Before)
      return createStringError("no C++ unit to analyse in " + Label);
    return llvm::Error::success();
  }

  llvm::Error chooseFile(const std::string &File, const Build *Project) {
    if (!Project || Project->FixedFlags) {
      chooseLoose(File, Project);
      return llvm::Error::success();
    }
    std::string Real = realPath(File);
    bool Listed = false;
    for (const TranslatedCommand &Each : Project->Commands) {
      if (Each.RealFile != Real)
        continue;
      Listed = true;
      if (Each.Kind == CommandKind::OtherLanguage)
        return createStringError(File + " is not compiled as C++");
      Chosen.push_back({Each});
    }
    if (Listed)
      return llvm::Error::success();
    const TranslatedCommand *Lender = nearestUnit(*Project, Real);
    if (!Lender) {
      chooseLoose(File, nullptr);
      return llvm::Error::success();
    }
    TranslatedCommand &Borrower =
        Chosen.emplace_back(*Lender, Lender->RealFile).Command;
    Borrower.File = File;
    Borrower.RealFile = Real;
    Borrower.Flags.Language.clear();
    return llvm::Error::success();
  }

  void chooseLoose(const std::string &File, const Build *Project) {
    Chosen.push_back({Project
                          ? Commands.translateLoose(File, Project->Folder,
                                                    *Project->FixedFlags)
                          : Commands.translateLoose(File, realPath("."), {})});
  }

  llvm::Expected<Build &> load(const std::string &File) {
    if (auto Known = Builds.find(File); Known != Builds.end())
      return Known->second;
    llvm::Expected<Database> Read = readDatabase(File);
    if (!Read)
      return Read.takeError();
    Build &Loaded = Builds[File] = {Read->Folder, {}, Read->FixedFlags};
    for (const BuildCommand &Each : Read->Commands)
      Loaded.Commands.push_back(Commands.translate(Each));
    return Loaded;
  }

  std::string root() const {
    std::vector<std::string> Files;
    if (Builds.size() != 1) {
      for (const Choice &Each : Chosen)
        Files.push_back(Each.Command.RealFile);
      return rootOfLooseFiles(Files);
    }
    const Build &Project = Builds.begin()->second;
    for (const TranslatedCommand &Each : Project.Commands)
      if (Each.Kind == CommandKind::Cxx)
        Files.push_back(Each.RealFile);
    if (Files.empty())
      Files.push_back(Project.Folder);
    return rootOfDatabase(Project.Folder, Files);
  }

  void add(Choice Added, Plan &Made) {
    if (llvm::any_of(Input.Excluded, [&](StringRef Glob) {
          return excludes(Glob, Added.Command.RealFile, Made.Root);
        }))
      return;
    if (!Added.Lender.empty())
      Added.Command.Flags.Notes.push_back(
          "not in the compilation database: analysed with the flags of " +
          projectPath(Added.Lender, Made.Root));
    Made.Units.push_back(Commands.toUnit(std::move(Added.Command), Made.Root));
  }

  /// A file that two targets compile alike is one unit.
  static void sortAndDeduplicate(std::vector<PlannedUnit> &Units) {
    auto Key = [](const PlannedUnit &Each) {
      return std::tie(Each.Name, Each.ShownFlags, Each.Command.Flags,
                      Each.Command.Directory, Each.Command.GccFlags,
                      Each.Error);
    };
    std::ranges::sort(Units, {}, Key);
    Units.erase(std::ranges::unique(Units, {}, Key).begin(), Units.end());
  }

  const ProjectInput &Input;
  Translator Commands;
  std::map<std::string, Build> Builds;
  std::vector<Choice> Chosen;
  size_t OtherLanguages = 0;
};

} // namespace

llvm::Expected<Plan> planRun(const ProjectInput &Input) {
  return Planner(Input).run();
}

} // namespace awaitlens
