#include "Driver/PluginResults.h"

#include "Driver/Paths.h"
#include "Driver/Root.h"
#include "Driver/Translator.h"
#include "Model/Identification.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/Object/SymbolicFile.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using llvm::StringRef;

namespace awaitlens {
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;
namespace {

constexpr llvm::StringLiteral Rebuild =
    "; compile it again, with CCACHE_RECACHE=1 if ccache is in use";

struct ListedObject {
  std::string Source;
  bool UsesPlugin = false;
};

/// By their real paths, if Folder has a database.
llvm::Expected<std::map<std::string, ListedObject>>
listedObjects(const std::string &Folder) {
  std::map<std::string, ListedObject> Listed;
  std::optional<std::string> File = databaseAbove(realPath(Folder));
  if (!File)
    return Listed;
  llvm::Expected<Database> Read = readDatabase(*File);
  if (!Read)
    return Read.takeError();
  ProjectInput NoOptions;
  Translator Commands(NoOptions);
  for (const BuildCommand &Each : Read->Commands) {
    TranslatedCommand Command = Commands.translate(Each);
    auto Mentions = [&](StringRef Text) {
      return llvm::any_of(Each.Words,
                          [&](StringRef Word) { return Word.contains(Text); });
    };
    if (Command.Flags.Output.empty())
      continue;
    Listed[realPath(pathFrom(Each.Directory, Command.Flags.Output))] = {
        Command.RealFile,
        Command.Kind == CommandKind::Cxx && Mentions("awaitlens-plugin")};
  }
  return Listed;
}

bool hasSymbol(StringRef Object, llvm::function_ref<bool(StringRef)> Test) {
  auto Bytes = llvm::MemoryBuffer::getFile(Object);
  if (!Bytes)
    return false;
  llvm::LLVMContext ForBitcode;
  auto Symbols =
      llvm::expectedToOptional(llvm::object::SymbolicFile::createSymbolicFile(
          **Bytes, llvm::file_magic::unknown, &ForBitcode));
  return Symbols &&
         llvm::any_of((*Symbols)->symbols(),
                      [&](const llvm::object::BasicSymbolRef &Each) {
                        std::string Name;
                        llvm::raw_string_ostream OS(Name);
                        return !llvm::errorToBool(Each.printName(OS)) &&
                               Test(Name);
                      });
}

/// Where no database says: one that has a coroutine, or is C++ among objects
/// that have results.
bool seemsToNeedResult(StringRef Object, bool HasResultsBeside) {
  return hasSymbol(Object, [&](StringRef Name) {
    return Name.ends_with(".resume") ||
           (HasResultsBeside && Name.starts_with("_Z"));
  });
}

} // namespace

llvm::Expected<BuildFolder> findPluginResults(const std::string &Folder) {
  BuildFolder Found;
  std::vector<std::string> Bare;
  std::set<std::string, std::less<>> FoldersWithResults;
  std::error_code Cause;
  for (fs::recursive_directory_iterator Entry(Folder, Cause, false), End;
       !Cause && Entry != End; Entry.increment(Cause)) {
    const std::string &File = Entry->path();
    if (File.ends_with(PluginResultSuffix)) {
      Found.Results.push_back(File);
      FoldersWithResults.emplace(path::parent_path(File));
    } else if (hasExtension(File, {".o", ".obj"}) &&
               !fs::exists(File + PluginResultSuffix)) {
      Bare.push_back(File);
    }
  }
  if (Cause)
    return llvm::createStringError(Folder + ": " + Cause.message());
  if (Bare.empty())
    return Found;

  auto Listed = listedObjects(Folder);
  if (!Listed)
    return Listed.takeError();
  for (const std::string &Object : Bare) {
    auto Known = Listed->find(realPath(Object));
    bool IsListed = Known != Listed->end();
    if (IsListed ? !Known->second.UsesPlugin
                 : !seemsToNeedResult(Object, FoldersWithResults.contains(
                                                  path::parent_path(Object))))
      continue;
    Found.Missing.push_back(
        {.File = IsListed ? projectPath(Known->second.Source,
                                        rootOfLooseFiles(Known->second.Source))
                          : Object,
         .Status = UnitStatus::Failed,
         .Error = "the plugin wrote no result for " + Object + Rebuild.str()});
  }
  return Found;
}

std::optional<std::string> StalenessCheck::whyStale(StringRef File,
                                                    const Result &Read) {
  const Provenance &MadeFrom = *Read.MadeFrom;
  // Results may be copied to where there is neither a checkout nor an object.
  std::string Checkout = Root.empty() ? *MadeFrom.Root : Root;
  if (fs::is_directory(Checkout))
    for (const auto &[Source, Then] : MadeFrom.Sources) {
      auto [Now, IsNew] = Digests.try_emplace(pathFrom(Checkout, Source));
      if (IsNew)
        Now->second = digestOfFile(Now->first);
      if (!Now->second && Source == Read.Units.front().File)
        return "the source is gone; delete " + File.str() +
               " and its object file";
      if (Now->second && Now->second != Then)
        return File.str() + " is of another version of " + Source +
               Rebuild.str();
    }
  if (StringRef Object = File; Object.consume_back(PluginResultSuffix))
    if (std::optional<std::string> Now = digestOfFile(Object);
        Now && MadeFrom.Object && Now != MadeFrom.Object)
      return File.str() + " is of another compilation than its object file" +
             Rebuild.str();
  return std::nullopt;
}

void StalenessCheck::failIfStale(StringRef File, Result &Read) {
  if (!Read.MadeFrom || !Read.MadeFrom->Root || Read.Units.size() != 1)
    return;
  if (std::optional<std::string> Cause = whyStale(File, Read))
    Read = {.Units = {{.File = Read.Units.front().File,
                       .Status = UnitStatus::Failed,
                       .Error = Cause}}};
}

} // namespace awaitlens
