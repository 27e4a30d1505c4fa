#include "Driver/Translator.h"

#include "Config/BuiltinModels.h"
#include "Driver/ClangQueries.h"
#include "Driver/Paths.h"
#include "Driver/Unity.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using llvm::StringRef;

namespace awaitlens {
namespace {

CommandKind kindOf(StringRef File, const BuildFlags &Flags,
                   const Compiler &Builder) {
  StringRef Language = Flags.Language;
  if (hasExtension(Flags.Output, {".gch", ".pch"}))
    return CommandKind::Precompile;
  bool IsCxx =
      isCxxSource(File) || isHeader(File) || hasExtension(File, {".ii", ".mm"});
  if (!Language.empty() && Language != "none")
    IsCxx = Language.contains("c++");
  else if (hasExtension(File, {".c", ".h"}))
    IsCxx = Builder.IsCxx;
  return IsCxx ? CommandKind::Cxx : CommandKind::OtherLanguage;
}

/// Flags that Clang may know by name and still refuse, for their value or for
/// the target.
bool mayBeRejected(StringRef Word) {
  return Word.starts_with("-f") || Word.starts_with("-m");
}

std::vector<std::string> rejectedAmong(llvm::ArrayRef<std::string> Flags) {
  std::vector<std::string> Accepted, Rejected;
  if (clangAccepts(Flags))
    return Rejected;
  llvm::copy_if(Flags, std::back_inserter(Accepted),
                std::not_fn(mayBeRejected));
  // What is wrong is the target or the standard, which Clang will say.
  if (!clangAccepts(Accepted))
    return Rejected;
  for (const std::string &Word :
       llvm::make_filter_range(Flags, mayBeRejected)) {
    Accepted.push_back(Word);
    if (!clangAccepts(Accepted)) {
      Accepted.pop_back();
      Rejected.push_back(Word);
    }
  }
  return Rejected;
}

std::string withoutFolder(std::string Text, StringRef Folder, StringRef Label) {
  if (Folder.size() <= 1)
    return Text;
  return llvm::join(llvm::split(Text, Folder), Label);
}

} // namespace

Translator::Translator(const ProjectInput &Input)
    : Input(Input), Appended(Input.Flags.value_or(Flag())) {
  llvm::append_range(Appended, Input.ExtraFlags);
}

void Translator::readWords(TranslatedCommand &Command,
                           const Config &Governing) const {
  std::vector<std::string> Words, Typed;
  llvm::append_range(Words,
                     llvm::concat<const std::string>(
                         Input.ExtraFlagsBefore, Governing.ExtraArgsBefore,
                         Command.Words, Governing.ExtraArgs, Appended));
  // Under --gcc, a flag that Clang lacks may be no mistake.
  if (!Input.Compilers.Gcc)
    llvm::append_range(Typed, llvm::concat<const std::string>(
                                  Input.ExtraFlagsBefore, Appended));
  if (llvm::Error Unusable =
          readFlags(Words, Command.Directory, Command.Builder, Typed)
              .moveInto(Command.Flags))
    Command.Error = toString(std::move(Unusable));
}

TranslatedCommand Translator::translate(const BuildCommand &Command) {
  auto Program = Command.Words.begin() + findCompiler(Command.Words);
  auto [Known, IsNew] = Compilers.try_emplace({*Program, Command.Directory});
  if (IsNew)
    Known->second = identifyCompiler(*Program, Command.Directory);
  // What follows "--" names inputs.
  TranslatedCommand Done{
      .Builder = Known->second,
      .Words = {Program + 1, std::find(Program + 1, Command.Words.end(), "--")},
      .Directory = Command.Directory,
      .File = Command.File};
  readWords(Done);
  // Bazel's extractor lists each header with the command of a source that
  // includes it.
  auto Source = llvm::find_if(Done.Flags.Inputs, [](StringRef Each) {
    return isCxxSource(Each) || hasExtension(Each, {".c"});
  });
  if (!isCxxSource(Done.File) && Source != Done.Flags.Inputs.end() &&
      realPath(*Source) != realPath(Done.File))
    Done.ListedHeader = realPath(std::exchange(Done.File, *Source));
  Done.RealFile = realPath(Done.File);
  Done.Kind = kindOf(Done.File, Done.Flags, Done.Builder);
  if (Done.Kind == CommandKind::Precompile)
    Precompiled[realPath(pathFrom(Command.Directory, Done.Flags.Output))] =
        Done.File;
  else if (Done.Kind == CommandKind::Cxx && Done.ListedHeader.empty())
    Done.Members = includedSources(Done.File, Done.Directory);
  return Done;
}

TranslatedCommand
Translator::translateLoose(const std::string &File,
                           const std::string &Directory,
                           llvm::ArrayRef<std::string> Flags) {
  TranslatedCommand Done{
      .RealFile = realPath(File),
      .Builder = {.Family = CompilerFamily::Clang, .IsCxx = true},
      .Words = Flags,
      .Directory = Directory,
      .File = File};
  readWords(Done);
  bool HasNoFlags = Flags.empty() && Input.Flags.value_or(Flag()).empty();
  std::vector<std::string> Assumed;
  if (!Done.Flags.hasFlag("-std="))
    Assumed.emplace_back("-std=c++20");
  if (HasNoFlags && !Done.Flags.hasFlag("-O"))
    Assumed.emplace_back("-O2");
  if (Assumed.empty())
    return Done;
  llvm::append_range(Done.Words, Assumed);
  readWords(Done);
  Done.Notes.push_back(
      (HasNoFlags ? "no flags and no compilation database: analysed as "
                  : "no -std flag: analysed as ") +
      llvm::join(Assumed, " "));
  return Done;
}

void Translator::removeRejectedFlags(BuildFlags &Flags) {
  std::vector<std::string> Tried;
  for (const Flag &Each : Flags.ForClang)
    if (Each.size() == 1 &&
        (mayBeRejected(Each[0]) || Each[0].starts_with("--target=") ||
         Each[0].starts_with("-std=")))
      Tried.push_back(Each[0]);
  if (llvm::none_of(Tried, mayBeRejected))
    return;
  auto [Known, IsNew] = RejectedAmong.try_emplace(Tried);
  if (IsNew)
    Known->second = rejectedAmong(Tried);
  for (const std::string &Word : Known->second) {
    if (!Input.Compilers.Gcc && llvm::is_contained(Appended, Word))
      continue;
    llvm::erase(Flags.ForClang, Flag{Word});
    llvm::erase(Flags.Shown, Word);
    Flags.Ignored.push_back(Word);
  }
}

/// A precompiled header may be missing, old, or another compiler's.
void Translator::includePrecompiledSources(BuildFlags &Flags) {
  for (const std::string &Named : Flags.PrecompiledHeaders) {
    std::string File = pathFrom(Flags.Directory, Named);
    std::string Stem = StringRef(File).rsplit('.').first.str();
    // CMake names the source as well.
    if (llvm::any_of(Flags.ForClang, [&](const Flag &Each) {
          return Each[0] == "-include" &&
                 pathFrom(Flags.Directory, Each.back()) == Stem;
        }))
      continue;
    auto Listed = Precompiled.find(realPath(File));
    std::string Source = Listed != Precompiled.end() ? Listed->second
                         : llvm::sys::fs::is_regular_file(Stem)
                             ? Stem
                             : sourceOfPrecompiledHeader(File);
    if (!llvm::sys::fs::exists(Source)) {
      Flags.Ignored.push_back("-include-pch " + Named);
      continue;
    }
    for (std::vector<Flag> *List : {&Flags.ForClang, &Flags.ForGcc})
      List->insert(List->begin(), {"-include", Source});
  }
}

/// Meson has GCC include a header of which only the precompiled form is on the
/// search path.
void Translator::replacePrecompiledIncludes(BuildFlags &Flags) const {
  std::vector<std::string> Folders = {Flags.Directory};
  for (const Flag &Each : Flags.ForGcc)
    if (StringRef Folder = Each.back();
        Each[0] == "-iquote" || Each[0] == "-I" || Folder.consume_front("-I"))
      Folders.push_back(pathFrom(Flags.Directory, Folder));
  auto SourceOf = [&](const std::string &Header) {
    for (const std::string &Folder : Folders)
      if (auto Listed =
              Precompiled.find(realPath(pathFrom(Folder, Header + ".gch")));
          Listed != Precompiled.end())
        return llvm::sys::fs::exists(pathFrom(Folder, Header)) ? Header
                                                               : Listed->second;
    return Header;
  };
  for (Flag &Each : llvm::concat<Flag>(Flags.ForClang, Flags.ForGcc))
    if (Each[0] == "-include")
      Each.back() = SourceOf(Each.back());
}

PlannedUnit Translator::toUnit(TranslatedCommand Command, StringRef Root,
                               const Config &Governing,
                               BuildCompilers &Builders) {
  if (!Governing.ExtraArgs.empty() || !Governing.ExtraArgsBefore.empty())
    readWords(Command, Governing);
  BuildFlags &Flags = Command.Flags;
  PlannedUnit Unit{.Name = projectPath(Command.RealFile, Root),
                   .Error = Command.Error,
                   .Options = Input.Options,
                   .ConfigText = Governing.Text};
  Unit.Options.Root = Root;
  Unit.Options.Models = withBuiltinModels(Governing.Models);
  if (!Unit.Error)
    Builders.adopt(Command.Builder, Flags, Unit);
  if (Command.Builder.Family != CompilerFamily::Clang || Input.Compilers.Gcc)
    removeRejectedFlags(Flags);
  replacePrecompiledIncludes(Flags);
  includePrecompiledSources(Flags);
  Ignored.insert(Flags.Ignored.begin(), Flags.Ignored.end());
  if (!Flags.Language.empty() && !Command.IsBorrowed)
    Flags.ForClang.push_back({"-x", Flags.Language});
  else if (isHeader(Command.File))
    Flags.ForClang.push_back({"-x", "c++-header"});
  else if (!isCxxSource(Command.File) && !Command.File.ends_with(".mm"))
    Flags.ForClang.push_back({"-x", "c++"});
  if (!isCxxSource(Command.File))
    Flags.ForGcc.push_back({"-x", "c++"});
  for (std::string &Word : Flags.Shown)
    Word = withoutFolder(withoutFolder(Word, Root, "<root>"), Flags.Directory,
                         "<build>");
  llvm::append_range(Flags.Notes, Command.Notes);
  UnitCommand &Built = Unit.Command;
  Built.Directory = Flags.Directory;
  Built.File = Command.File;
  Built.Flags = flatten(Flags.ForClang);
  Built.GccFlags = flatten(Flags.ForGcc);
  Built.Notes = std::move(Flags.Notes);
  if (Built.Clang) {
    for (const Flag &Each : Flags.Imitating)
      if (auto Found = llvm::find(Flags.ForClang, Each);
          Found != Flags.ForClang.end())
        Flags.ForClang.erase(Found);
    Built.ClangFlags = flatten(Flags.ForClang);
  }
  Unit.ShownFlags = std::move(Flags.Shown);
  return Unit;
}

} // namespace awaitlens
