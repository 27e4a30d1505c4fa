#include "Frontend/Consumers.h"
#include "Frontend/Frames.h"
#include "Layout/Gcc/GccFrames.h"
#include "Layout/Gcc/RunGcc.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/CompilerInstance.h"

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

class GccConsumer : public ASTConsumer {
public:
  GccConsumer(CompilerInstance &Compiler, UnitAnalysis &Analysis)
      : Compiler(Compiler), Analysis(Analysis) {}

  void HandleTranslationUnit(ASTContext &Context) override {
    if (Compiler.getDiagnostics().hasErrorOccurred())
      return;
    Extraction &Extracted = Analysis.Extracted;
    Extracted = extractUnit(Context, Analysis.Options);
    if (Extracted.Coroutines.empty())
      return;
    llvm::Expected<DwarfFrames> Output =
        compileWithGcc(*Analysis.Options.Gcc, Analysis.Command,
                       replacedFiles(Compiler.getSourceManager()));
    if (!Output)
      return reportError(Compiler, toString(Output.takeError()));
    std::string &Target = Analysis.Analysed.Tools->Target;
    if (llvm::Triple(Target).getArch() !=
        llvm::Triple(Output->Target).getArch())
      Target = Output->Target;

    SyntaxLookup SourceOf =
        indexSource(Context, Analysis.Options, Extracted,
                    [](const std::string &) { return nullptr; });
    for (ExtractedCoroutine &Each : Extracted.Coroutines)
      if (Each.Value.Instantiated)
        attachGccFrame(Each.Value, Output->Frames, SourceOf);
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
