#include "Frontend/Consumers.h"
#include "Frontend/Frames.h"
#include "Frontend/SharedInput.h"
#include "Layout/Allocations.h"
#include "Layout/Gcc/FindFrame.h"
#include "Layout/Gcc/GccFrames.h"
#include "Layout/Gcc/RunGcc.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"

using namespace clang;

namespace awaitlens {
namespace {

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

    SyntaxLookup SourceOf = indexSource(
        Context, Analysis.Options, Extracted, MacroArguments::AtExpansion,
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
