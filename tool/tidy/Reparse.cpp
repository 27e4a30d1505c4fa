#include "Reparse.h"
#include "Driver/Merger.h"
#include "Link/Link.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;

namespace awaitlens {

namespace {

class Reanalysis : public SyntaxOnlyAction {
public:
  explicit Reanalysis(const AnalysisOptions &Options) : Options(Options) {}

  void EndSourceFileAction() override {
    CompilerInstance &Compiler = getCompilerInstance();
    if (!Compiler.getDiagnostics().hasUncompilableErrorOccurred())
      Findings = extractAndLink(Compiler.getASTContext(), Options).Findings;
  }

  std::optional<std::vector<Finding>> Findings;

private:
  const AnalysisOptions &Options;
};

} // namespace

Extraction extractAndLink(ASTContext &Context, const AnalysisOptions &Options) {
  Extraction Extracted = extractUnit(Context, Options);
  LinkOutcome Linked =
      cantFail(linkUnits({{.Facts = Extracted.Facts}}, Extracted.Findings));
  llvm::append_range(Extracted.Findings, Linked.Findings);
  llvm::append_range(Extracted.Unchecked, Linked.Unchecked);
  deduplicate(Extracted.Findings);
  return Extracted;
}

std::optional<std::vector<Finding>>
findAfterEdit(Preprocessor &Tokens, const std::string &Text,
              const AnalysisOptions &Options) {
  // A check is not given the compiler, but that is what loads its modules.
  auto &Outer = static_cast<CompilerInstance &>(Tokens.getModuleLoader());
  auto Invocation = std::make_shared<CompilerInvocation>(Outer.getInvocation());
  Invocation->getFrontendOpts().DisableFree = false;
  Invocation->getDiagnosticOpts().ShowCarets = false;
  Invocation->getPreprocessorOpts().addRemappedFile(
      Invocation->getFrontendOpts().Inputs.front().getFile(),
      llvm::MemoryBuffer::getMemBufferCopy(Text).release());
  CompilerInstance Compiler(std::move(Invocation));
  IgnoringDiagConsumer Silence;
  Compiler.createVirtualFileSystem(Outer.getVirtualFileSystemPtr(), &Silence);
  Compiler.createDiagnostics(&Silence, /*ShouldOwnClient=*/false);
  Reanalysis Action(Options);
  Compiler.ExecuteAction(Action);
  return std::move(Action.Findings);
}

} // namespace awaitlens
