#include "Driver/Translator.h"

#include "Driver/ClangQueries.h"
#include "Driver/Paths.h"
#include "Model/Location.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using llvm::StringRef;

namespace awaitlens {
namespace {

CommandKind kindOf(StringRef File, const BuildFlags &Flags,
                   const Compiler &Builder) {
  StringRef Language = Flags.Language;
  if (Language.ends_with("-header") ||
      hasExtension(Flags.Output, {".gch", ".pch"}))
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

std::vector<std::string> flatten(llvm::ArrayRef<Flag> Flags) {
  std::vector<std::string> Words;
  for (const Flag &Each : Flags)
    llvm::append_range(Words, Each);
  return Words;
}

} // namespace

Translator::Translator(const ProjectInput &Input)
    : Input(Input), Appended(Input.Flags.value_or(Flag())) {
  llvm::append_range(Appended, Input.ExtraFlags);
}

TranslatedCommand Translator::translate(const BuildCommand &Command) {
  size_t Position = findCompiler(Command.Words);
  auto [Known, IsNew] = Compilers.try_emplace(Command.Words[Position]);
  if (IsNew)
    Known->second = identifyCompiler(Known->first);
  const Compiler &Builder = Known->second;

  std::vector<std::string> Words = Input.ExtraFlagsBefore, Typed;
  llvm::append_range(Words, llvm::drop_begin(Command.Words, Position + 1));
  // What follows "--" names inputs.
  Words.erase(llvm::find(Words, "--"), Words.end());
  llvm::append_range(Words, Appended);
  if (!Input.ForGcc)
    llvm::append_range(Typed, llvm::concat<const std::string>(
                                  Input.ExtraFlagsBefore, Appended));

  TranslatedCommand Done{.RealFile = realPath(Command.File),
                         .Family = Builder.Family,
                         .File = Command.File};
  if (llvm::Error Unusable = readFlags(Words, Command.Directory, Builder, Typed)
                                 .moveInto(Done.Flags))
    Done.Error = toString(std::move(Unusable));
  Done.Kind = kindOf(Command.File, Done.Flags, Builder);
  if (Done.Kind == CommandKind::Precompile)
    Precompiled[realPath(pathFrom(Command.Directory, Done.Flags.Output))] =
        Command.File;
  return Done;
}

TranslatedCommand
Translator::translateLoose(const std::string &File,
                           const std::string &Directory,
                           llvm::ArrayRef<std::string> Flags) {
  BuildCommand Command{Directory, File, {"clang++"}};
  llvm::append_range(Command.Words, Flags);
  TranslatedCommand Done = translate(Command);
  bool HasNoFlags = Flags.empty() && Input.Flags.value_or(Flag()).empty();
  std::vector<std::string> Assumed;
  if (!Done.Flags.hasFlag("-std="))
    Assumed.emplace_back("-std=c++20");
  if (HasNoFlags && !Done.Flags.hasFlag("-O"))
    Assumed.emplace_back("-O2");
  if (Assumed.empty())
    return Done;
  llvm::append_range(Command.Words, Assumed);
  Done = translate(Command);
  Done.Flags.Notes.push_back(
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
    if (!Input.ForGcc && llvm::is_contained(Appended, Word))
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

PlannedUnit Translator::toUnit(TranslatedCommand Command, StringRef Root) {
  BuildFlags &Flags = Command.Flags;
  if (Command.Family != CompilerFamily::Clang || Input.ForGcc)
    removeRejectedFlags(Flags);
  includePrecompiledSources(Flags);
  Ignored.insert(Flags.Ignored.begin(), Flags.Ignored.end());
  if (!Flags.Language.empty())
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
  return {.Name = projectPath(Command.RealFile, Root),
          .Command = {Flags.Directory, Command.File, flatten(Flags.ForClang),
                      flatten(Flags.ForGcc), std::move(Flags.Notes)},
          .ShownFlags = std::move(Flags.Shown),
          .Error = std::move(Command.Error),
          .BuiltByGcc = Command.Family == CompilerFamily::Gcc};
}

} // namespace awaitlens
