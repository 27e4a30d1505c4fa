#include "Frontend/SharedInput.h"

#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace awaitlens {

std::map<std::string, StringRef> replacedFiles(const SourceManager &Sources) {
  std::map<std::string, StringRef> Replaced;
  for (const auto &[File, Content] :
       llvm::make_range(Sources.fileinfo_begin(), Sources.fileinfo_end())) {
    std::optional<StringRef> Text = Content->getBufferDataIfLoaded();
    StringRef Path = Sources.getFileManager().getCanonicalName(File);
    auto OnDisk = llvm::MemoryBuffer::getFile(Path);
    if (Text && (!OnDisk || (*OnDisk)->getBuffer() != *Text))
      Replaced.emplace(Path, *Text);
  }
  return Replaced;
}

void repeatReads(CompilerInstance &Compiler, StringRef Program,
                 ArrayRef<std::string> Read) {
  llvm::vfs::FileSystem &Disk = Compiler.getVirtualFileSystem();
  const HeaderSearch &Search = Compiler.getPreprocessor().getHeaderSearchInfo();
  std::ignore = Disk.status(Program);
  for (const std::string &Path : Read) {
    std::ignore = Disk.openFileForRead(Path);
    OptionalFileEntryRef File =
        Compiler.getFileManager().getOptionalFileRef(Path);
    if (!File || Compiler.getSourceManager().hasFileInfo(*File))
      continue;
    // The built-in Clang never looked for this one, and a new file could hide
    // it.
    std::string Name = Search.suggestPathToFileForDiagnostics(*File, "");
    for (const DirectoryLookup &Folder : Search.search_dir_range())
      std::ignore = Disk.status(Folder.getName() + "/" + Name);
  }
}

} // namespace awaitlens
