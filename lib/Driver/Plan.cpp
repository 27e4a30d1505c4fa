#include "Driver/Plan.h"

#include "Config/ConfigFinder.h"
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

/// Those of a unity build come first, since its own file may be generated.
std::vector<std::string> sourcesOf(const TranslatedCommand &Command) {
  std::vector<std::string> Sources = Command.Members;
  Sources.push_back(Command.RealFile);
  return Sources;
}

/// CMake and Meson can also build among the sources.
bool isBuildFolder(const std::string &Folder) {
  auto Has = [&](StringRef Name) { return fs::exists(pathFrom(Folder, Name)); };
  return (Has("CMakeCache.txt") || Has("build.ninja")) &&
         !Has("CMakeLists.txt") && !Has("meson.build");
}

class Planner {
public:
  explicit Planner(const ProjectInput &Input) : Input(Input), Commands(Input) {}

  llvm::Expected<Plan> run() {
    if (llvm::Error Failure = chooseAll())
      return Failure;
    if (!Input.Root.empty() && !fs::is_directory(Input.Root))
      return createStringError("--root: " + Input.Root + " is no folder");
    Plan Made{.Root = Input.Root.empty() ? root() : realPath(Input.Root),
              .HasFrames = Input.Options.Frames};
    Made.BuildFolders = BuildFolders;
    applyExclusions(Made);
    if (Chosen.empty())
      return createStringError("--exclude leaves no unit to analyse");
    listInputs(Made);
    Made.IsWhole = Input.Excluded.empty() &&
                   llvm::all_of(Made.Inputs, [&](const std::string &File) {
                     return !isCxxSource(File) || Wanted.contains(File);
                   });
    ConfigFinder Configs(Made.Root, Input.ConfigFile);
    BuildCompilers Builders(Input.Compilers, projectFolders(Made.Root));
    for (Choice &Each : Chosen)
      if (llvm::Error Failure = add(std::move(Each), Configs, Builders, Made))
        return Failure;
    // A limit in one folder needs the frames of what its headers become
    // elsewhere.
    if (llvm::any_of(Configs.loaded(), [](const auto &Each) {
          return Each.second.hasFrameLimits();
        }))
      Made.wantFrames();
    llvm::append_range(Made.Notes, Builders.notes());
    sortAndDeduplicate(Made.Units);
    if (OtherLanguages)
      Made.Notes.push_back("skipped " + countOf(OtherLanguages, "file") +
                           " in other languages than C++");
    if (!Commands.ignoredFlags().empty() && !Input.Compilers.Gcc)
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

  /// Sources is what was asked for, of all that Command compiles.
  void choose(const TranslatedCommand &Command,
              llvm::ArrayRef<std::string> Sources, std::string Lender = "") {
    Chosen.push_back({Command, std::move(Lender)});
    Wanted.insert(Sources.begin(), Sources.end());
  }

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
        std::vector<std::string> Sources = sourcesOf(Each);
        if (!isWithin(Each.RealFile, Folder) && !isWithin(Each.File, Folder))
          std::erase_if(
              Sources, [&](StringRef File) { return !isWithin(File, Folder); });
        if (Sources.empty() && !isWithin(Each.ListedHeader, Folder))
          continue;
        OtherLanguages += Each.Kind == CommandKind::OtherLanguage &&
                          Each.ListedHeader.empty();
        if (Each.Kind == CommandKind::Cxx)
          choose(Each, Sources);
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
      bool IsMember = llvm::is_contained(Each.Members, Real);
      if (Each.RealFile != Real && Each.ListedHeader != Real && !IsMember)
        continue;
      Listed = true;
      if (Each.Kind == CommandKind::OtherLanguage)
        return createStringError(File + " is not compiled as C++");
      choose(Each, IsMember ? std::vector{Real} : sourcesOf(Each));
    }
    if (Listed)
      return llvm::Error::success();
    const TranslatedCommand *Lender = nearestUnit(*Project, Real);
    if (!Lender) {
      chooseLoose(File, nullptr);
      return llvm::Error::success();
    }
    TranslatedCommand Borrower = *Lender;
    Borrower.File = File;
    Borrower.RealFile = Real;
    Borrower.Members.clear();
    Borrower.IsBorrowed = true;
    choose(Borrower, Real, Lender->RealFile);
    return llvm::Error::success();
  }

  void chooseLoose(const std::string &File, const Build *Project) {
    choose(Project ? Commands.translateLoose(File, Project->Folder,
                                             *Project->FixedFlags)
                   : Commands.translateLoose(File, realPath("."), {}),
           realPath(File));
  }

  llvm::Expected<Build &> load(const std::string &File) {
    if (auto Known = Builds.find(File); Known != Builds.end())
      return Known->second;
    llvm::Expected<Database> Read = readDatabase(File);
    if (!Read)
      return Read.takeError();
    if (isBuildFolder(Read->Folder))
      BuildFolders.push_back(Read->Folder);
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
        llvm::append_range(Files, sourcesOf(Each));
    if (Files.empty())
      Files.push_back(Project.Folder);
    return rootOfDatabase(Project.Folder, Files);
  }

  /// A unity build's unit stays while one of its sources is wanted.
  void applyExclusions(Plan &Made) {
    std::set<std::string> Excluded;
    for (const std::string &Glob : Input.Excluded) {
      bool Matched = false;
      for (const Choice &Each : Chosen)
        for (const std::string &File : sourcesOf(Each.Command))
          if (excludes(Glob, File, Made.Root)) {
            Matched = true;
            Excluded.insert(File);
            Wanted.erase(File);
          }
      if (!Matched)
        Made.Notes.push_back("--exclude '" + Glob + "' matches no unit");
    }
    std::erase_if(Chosen, [&](const Choice &Each) {
      const std::vector<std::string> &Members = Each.Command.Members;
      if (Made.isGenerated(Each.Command.RealFile) && !Members.empty())
        return llvm::none_of(Members, [&](const std::string &File) {
          return Wanted.contains(File);
        });
      return Excluded.contains(Each.Command.RealFile);
    });
    if (!Excluded.empty())
      Made.Notes.push_back("--exclude left out " +
                           countOf(Excluded.size(), "source"));
  }

  void listInputs(Plan &Made) const {
    for (const auto &[File, Project] : Builds) {
      Made.Inputs.push_back(File);
      for (const TranslatedCommand &Each : Project.Commands)
        llvm::append_range(Made.Inputs, sourcesOf(Each));
    }
    llvm::append_range(Made.Inputs, Wanted);
  }

  /// --root may name less than the checkout.
  std::vector<std::string> projectFolders(const std::string &Root) const {
    std::vector<std::string> Folders = {Root, root()};
    for (const Build &Each : llvm::make_second_range(Builds))
      Folders.push_back(Each.Folder);
    return Folders;
  }

  llvm::Error add(Choice Added, ConfigFinder &Configs, BuildCompilers &Builders,
                  Plan &Made) {
    if (!Added.Lender.empty())
      Added.Command.Notes.push_back(
          "not in the compilation database: analysed with the flags of " +
          projectPath(Added.Lender, Made.Root));
    std::vector<std::string> Sources = sourcesOf(Added.Command);
    llvm::Expected<const Config &> Governing = Configs.forFile(
        Made.isGenerated(Sources.back()) ? Sources.front() : Sources.back());
    if (!Governing)
      return Governing.takeError();
    PlannedUnit Unit = Commands.toUnit(std::move(Added.Command), Made.Root,
                                       *Governing, Builders);
    if (!Unit.Error && Made.isGenerated(Sources.back()) &&
        !fs::exists(Sources.back()))
      Unit.Error = "the build has yet to generate it; build first, or leave it "
                   "out with --exclude";
    for (const std::string &File : llvm::drop_end(Sources))
      if (!Wanted.contains(File))
        Unit.Options.UnchosenSources.push_back(projectPath(File, Made.Root));
    Unit.Sources = std::move(Sources);
    Made.Units.push_back(std::move(Unit));
    return llvm::Error::success();
  }

  /// A file that two targets compile alike is one unit.
  static void sortAndDeduplicate(std::vector<PlannedUnit> &Units) {
    auto Key = [](const PlannedUnit &Each) {
      return std::tie(Each.Name, Each.ShownFlags, Each.Command.Flags,
                      Each.Command.Directory, Each.Command.GccFlags, Each.Error,
                      Each.Substitute, Each.Command.Gcc, Each.Command.Clang);
    };
    std::ranges::sort(Units, {}, Key);
    Units.erase(std::ranges::unique(Units, {}, Key).begin(), Units.end());
  }

  const ProjectInput &Input;
  Translator Commands;
  std::map<std::string, Build> Builds;
  std::vector<Choice> Chosen;
  std::set<std::string> Wanted;
  std::vector<std::string> BuildFolders;
  size_t OtherLanguages = 0;
};

} // namespace

bool Plan::isGenerated(StringRef File) const {
  return llvm::any_of(BuildFolders, std::bind_front(isWithin, File));
}

void Plan::wantFrames() {
  HasFrames = true;
  for (PlannedUnit &Each : Units)
    Each.Options.Frames = true;
}

llvm::Expected<Plan> planRun(const ProjectInput &Input) {
  return Planner(Input).run();
}

} // namespace awaitlens
