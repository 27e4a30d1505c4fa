#include "Frontend/Consumers.h"
#include "Frontend/Frames.h"
#include "Layout/Allocations.h"
#include "Layout/Gcc/FindFrame.h"
#include "Layout/Gcc/GccFrames.h"
#include "Layout/Gcc/RunGcc.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace awaitlens {
namespace {

/// The files that Clang read with other contents than they have on the disk.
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

/// Asks the compiler's file system all that GCC asked the disk, so that a cache
/// which watches it knows when GCC's answer is old.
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
    // Clang never looked for this one, and a new file could hide it.
    std::string Name = Search.suggestPathToFileForDiagnostics(*File, "");
    for (const DirectoryLookup &Folder : Search.search_dir_range())
      std::ignore = Disk.status(Folder.getName() + "/" + Name);
  }
}

class GccConsumer : public ASTConsumer {
public:
  GccConsumer(CompilerInstance &Compiler, UnitAnalysis &Analysis)
      : Compiler(Compiler), Analysis(Analysis) {}

  void HandleTranslationUnit(ASTContext &Context) override {
    if (Compiler.getDiagnostics().hasErrorOccurred())
      return;
    Extraction &Extracted = Analysis.Extracted;
    Extracted = extractUnit(Context, Analysis.Options);
    explainAllocations(callsIn(Extracted), Obstacle::Gcc);
    if (Extracted.Coroutines.empty())
      return;
    llvm::Expected<GccOutput> Output = compileWithGcc(
        Analysis.Command, replacedFiles(Compiler.getSourceManager()),
        Analysis.Options.Stack);
    if (!Output)
      return reportError(Compiler, toString(Output.takeError()));
    repeatReads(Compiler, Analysis.Command.Gcc->Path, Output->FilesRead);

    SyntaxLookup SourceOf =
        indexSource(Context, Analysis.Options, Extracted,
                    [](const std::string &) { return nullptr; });
    std::vector<const Coroutine *> Owners;
    Owners.reserve(Extracted.Coroutines.size());
    for (const ExtractedCoroutine &Each : Extracted.Coroutines)
      Owners.push_back(&Each.Value);
    for (auto [Each, Described] : llvm::zip_equal(
             Extracted.Coroutines, findFrames(Owners, Output->Frames)))
      if (Described) {
        attachGccFrame(Each.Value, *Described, SourceOf);
        if (Analysis.Options.Stack)
          Each.Value.Stack = Output->Stacks.lookup(Described->Symbol);
      }
    estimateMissingFrames(Extracted, Context, LayoutStyle::Gcc);
  }

private:
  CompilerInstance &Compiler;
  UnitAnalysis &Analysis;
};

} // namespace

std::unique_ptr<ASTConsumer> createGccConsumer(CompilerInstance &Compiler,
                                               UnitAnalysis &Analysis) {
  return std::make_unique<GccConsumer>(Compiler, Analysis);
}

} // namespace awaitlens
