#include "Driver/BuildCompilers.h"

#include "Driver/ClangQueries.h"
#include "Driver/Dialect.h"
#include "Driver/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using llvm::StringRef;

namespace awaitlens {
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;
namespace {

bool startsWithAny(StringRef Word, std::initializer_list<StringRef> Prefixes) {
  return llvm::any_of(Prefixes,
                      [&](StringRef Each) { return Word.starts_with(Each); });
}

/// Those that decide which folders a compiler searches by itself.
std::vector<std::string> libraryFlags(const Compiler &Builder,
                                      const BuildFlags &Flags) {
  std::vector<std::string> Words;
  for (const Flag &Each :
       Builder.Family == CompilerFamily::Clang ? Flags.ForClang : Flags.ForGcc)
    if (Each[0] == "-isysroot")
      Words.insert(Words.end(),
                   {Each[0], pathFrom(Flags.Directory, Each.back())});
    else if (startsWithAny(Each[0], {"-m", "-nostd", "-stdlib=", "--target=",
                                     "--sysroot=", "--gcc-"}))
      llvm::append_range(Words, Each);
  return Words;
}

/// They go first, so that the build's own flags win.
void addInstallationFlags(const Installation &Found, BuildFlags &Flags) {
  std::vector<Flag> Added = Found.HeaderFlags.value_or(std::vector<Flag>());
  std::erase_if(Added, [&](const Flag &Each) {
    StringRef Name = Each[0];
    return (Flags.hasFlag("--gcc-") &&
            startsWithAny(Name, {"--gcc-", "--sysroot="})) ||
           (Flags.hasFlag("-isysroot") && Name.starts_with("--sysroot="));
  });
  if (!Found.Target.empty() && !Flags.hasFlag("--target=")) {
    Added.push_back({"--target=" + Found.Target});
    Flags.Shown.insert(Flags.Shown.begin(), Added.back()[0]);
  }
  // For that version's symbols and layouts of classes.
  if (Found.Family == CompilerFamily::Clang && Found.Major >= 4 &&
      Found.Major < LLVM_VERSION_MAJOR)
    Added.push_back({"-fclang-abi-compat=" + std::to_string(Found.Major)});
  Flags.ForClang.insert(Flags.ForClang.begin(), Added.begin(), Added.end());
  Flags.Imitating = std::move(Added);
}

std::string explainSubstitute(const Compiler &Builder, bool MayRun) {
  std::string Start = "built with " + Builder.Name +
                      ", but the sizes are the built-in Clang's, because ";
  if (Builder.Path.empty())
    return Start + "that compiler is not on this machine; --gcc=PATH or "
                   "--clang=PATH names one";
  if (MayRun)
    return Start + "it does not answer as GCC or Clang does; --gcc=PATH or "
                   "--clang=PATH names one";
  return Start +
         "only a known compiler on PATH and outside the project is run; "
         "--build-compiler allows this one";
}

} // namespace

BuildCompilers::BuildCompilers(CompilerChoice Choice,
                               std::vector<std::string> ProjectFolders)
    : Choice(std::move(Choice)), ProjectFolders(std::move(ProjectFolders)) {
  // The whole disk is nobody's project.
  std::erase(this->ProjectFolders, "/");
  llvm::copy_if(searchPath(), std::back_inserter(AbsoluteFolders),
                [](StringRef Each) { return path::is_absolute(Each); });
  llvm::copy_if(AbsoluteFolders, std::back_inserter(TrustedFolders),
                [&](StringRef Each) { return !isInProject(Each); });
}

bool BuildCompilers::isInProject(StringRef Path) const {
  return llvm::any_of(ProjectFolders,
                      std::bind_front(isWithin, realPath(Path)));
}

BuildCompilers::Candidate BuildCompilers::vet(const Compiler &Builder) const {
  if (Builder.Path.empty())
    return {Builder};
  if (Choice.RunAny)
    return {Builder,
            CompilerProgram{Builder.Path, llvm::join(AbsoluteFolders, ":")}};
  if (!hasCompilerName(Builder.Name) || isInProject(Builder.Path))
    return {Builder};
  // PATH's own entry is the one that is run, since a compiler looks for its
  // helpers beside the name that it was called by.
  std::string Real = realPath(Builder.Path);
  for (StringRef Name : {StringRef(Builder.Name), path::filename(Real)})
    for (const std::string &Folder : TrustedFolders)
      if (std::string Listed = pathFrom(Folder, Name);
          hasCompilerName(Name) && realPath(Listed) == Real)
        return {Builder,
                CompilerProgram{Listed, llvm::join(TrustedFolders, ":")}};
  return {Builder};
}

BuildCompilers::Candidate BuildCompilers::gccInPlaceOf(const Candidate &Own) {
  if (!Choice.Gcc->empty())
    return {identifyCompiler(*Choice.Gcc, "/"),
            CompilerProgram{*Choice.Gcc, llvm::join(AbsoluteFolders, ":")}};
  const Compiler &Builder = Own.Named;
  if (Own.Program && Builder.Family != CompilerFamily::Clang)
    return Own;
  std::string Name = Builder.Target.empty() ? "g++" : Builder.Target + "-g++";
  if (Builder.Family == CompilerFamily::Gcc)
    Notes.insert("--gcc takes the " + Name +
                 " on PATH; --build-compiler would run the build's own " +
                 Builder.Name);
  for (const std::string &Folder : TrustedFolders)
    if (std::string Listed = pathFrom(Folder, Name); fs::can_execute(Listed))
      return vet(identifyCompiler(Listed, "/"));
  return {
      {.Family = CompilerFamily::Gcc, .Target = Builder.Target, .Name = Name}};
}

const BuildCompilers::Candidate &
BuildCompilers::choose(const Compiler &Builder) {
  auto [Known, IsNew] =
      Candidates.try_emplace({Builder.Name, Builder.Path, Builder.Target});
  if (IsNew && Choice.Clang)
    Known->second = {
        {.Family = CompilerFamily::Clang,
         .Name = path::filename(*Choice.Clang).str(),
         .Path = *Choice.Clang},
        CompilerProgram{*Choice.Clang, llvm::join(AbsoluteFolders, ":")}};
  else if (IsNew)
    Known->second = Choice.Gcc ? gccInPlaceOf(vet(Builder)) : vet(Builder);
  return Known->second;
}

const Installation &BuildCompilers::installationOf(const Candidate &Chosen,
                                                   const BuildFlags &Flags) {
  const Compiler &Builder = Chosen.Named;
  Flag Asked = libraryFlags(Builder, Flags), Key = Asked;
  Key.insert(Key.end(), {Builder.Name, Builder.Path});
  auto [Known, IsNew] = Installations.try_emplace(Key);
  Installation &Found = Known->second;
  if (!IsNew)
    return Found;
  Found = inspectInstallation(Builder);
  // The built-in Clang stands for its own version, whose files say enough.
  bool NeedsAsking = Found.Family != CompilerFamily::Clang ||
                     Found.Major != LLVM_VERSION_MAJOR || !Found.HeaderFlags ||
                     Choice.RunAny || Choice.Clang;
  if (Chosen.Program && NeedsAsking)
    if (llvm::Error Failure =
            askCompiler(*Chosen.Program, Asked).moveInto(Found)) {
      std::string Cause = toString(std::move(Failure));
      Notes.insert("cannot ask " + Builder.Name + " for its headers: " +
                   StringRef(Cause).take_front(400).rtrim().str());
    }
  if (!Found.HeaderFlags && !Builder.Name.empty())
    Notes.insert("cannot find the standard library of " + Builder.Name +
                 ", so this machine's is used");
  return Found;
}

void BuildCompilers::adopt(const Compiler &Builder, BuildFlags &Flags,
                           PlannedUnit &Unit) {
  Compiler Own = Builder;
  // Clang is told its target by a flag, and GCC by its name.
  for (const Flag &Each : Flags.ForClang)
    if (StringRef Target = Each[0];
        Choice.Gcc && Target.consume_front("--target="))
      Own.Target = crossTarget(Target);
  if (Choice.Clang && !Builder.Target.empty() && !Flags.hasFlag("--target=")) {
    Flags.ForClang.push_back({"--target=" + Builder.Target});
    Flags.Shown.push_back(Flags.ForClang.back()[0]);
  }
  const Candidate &Chosen = choose(Own);
  const Installation &Found = installationOf(Chosen, Flags);
  addInstallationFlags(Found, Flags);
  adoptDialect(Found, Flags, Unit.Options);

  bool MayRun = Chosen.Program.has_value();
  bool IsBuiltin = Found.Family == CompilerFamily::Clang &&
                   Found.Major == LLVM_VERSION_MAJOR &&
                   (MayRun || isBuiltinClang(Chosen.Named.Path));
  bool AnswersAsClang =
      Found.Family == CompilerFamily::Clang && !Found.Version.empty();
  if (Choice.Clang && !AnswersAsClang) {
    Unit.Error = "--clang: " + *Choice.Clang + " does not answer as Clang does";
  } else if (Choice.Clang || (AnswersAsClang && MayRun && !IsBuiltin &&
                              !Choice.BuiltinClang && !Choice.Gcc)) {
    Unit.Command.Clang = Chosen.Program;
    Unit.Command.Clang->Version = Found.Version;
  } else if (Choice.Gcc && !MayRun) {
    Unit.Error = "--gcc: no " + Chosen.Named.Name +
                 " is on PATH outside the project; --gcc=PATH names one";
  } else if (Choice.Gcc || (Found.Family == CompilerFamily::Gcc && MayRun &&
                            !Choice.BuiltinClang)) {
    Unit.Command.Gcc = Chosen.Program;
    Unit.Command.Gcc->Version = Found.Version;
  } else if (!IsBuiltin && !Choice.BuiltinClang && !Builder.Name.empty()) {
    Unit.Substitute = explainSubstitute(Builder, MayRun);
  }
}

} // namespace awaitlens
