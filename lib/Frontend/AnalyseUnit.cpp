#include "Frontend/AnalyseUnit.h"

#include "Frontend/Consumers.h"
#include "Frontend/Frames.h"
#include "Frontend/Invocation.h"
#include "Frontend/Pipeline.h"
#include "Frontend/Prescan.h"
#include "Frontend/UserFiles.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"

using namespace clang;

namespace awaitlens {
namespace {

class AnalysisAction : public ASTFrontendAction {
public:
  explicit AnalysisAction(UnitAnalysis &Analysis) : Analysis(Analysis) {}

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    keepForcedHeadersTheUsers(Compiler.getPreprocessor());
    watchForClock(Compiler.getPreprocessor(), Analysis.ReadsClock);
    if (!Analysis.Options.Frames)
      return createLintConsumer(Compiler, Analysis);
    if (Analysis.Command.Gcc)
      return createGccConsumer(Compiler, Analysis);
    return createClangConsumer(Compiler, Analysis);
  }

  /// The parse of a prefix leaves its templates to the lint consumer.
  TranslationUnitKind getTranslationUnitKind() override {
    const AnalysisOptions &Options = Analysis.Options;
    return Options.Frames || Options.SystemHeaders ? TU_Complete : TU_Prefix;
  }

  void EndSourceFileAction() override {
    Analysis.Sources = digestUserFiles(getCompilerInstance().getSourceManager(),
                                       Analysis.Options.Root);
    if (Analysis.Inspect && !Analysis.WantsFullRun &&
        !getCompilerInstance().getDiagnostics().hasErrorOccurred())
      Analysis.Inspect(Analysis.Extracted);
  }

private:
  UnitAnalysis &Analysis;
};

/// False after an error, which is then in Errors.
bool compile(UnitAnalysis &Analysis,
             const IntrusiveRefCntPtr<llvm::vfs::FileSystem> &Files,
             raw_ostream &Errors) {
  const UnitCommand &Command = Analysis.Command;
  if (std::error_code Cause =
          Files->setCurrentWorkingDirectory(Command.Directory)) {
    Errors << "cannot enter " << Command.Directory << ": " << Cause.message();
    return false;
  }
  DiagnosticOptions Style;
  TextDiagnosticPrinter Printer(Errors, Style);
  std::shared_ptr<CompilerInvocation> Invocation = createAnalysisInvocation(
      Command, Files, Printer, Analysis.Analysed.Notes);
  if (!Invocation)
    return false;
  Invocation->getFrontendOpts().DisableFree = Analysis.Options.IsLastInProcess;
  Analysis.Analysed.Tools = describeToolchain(*Invocation);
  if (Command.Gcc && Analysis.Options.Frames)
    Analysis.Analysed.Tools->Compiler = "gcc " + Command.Gcc->Version;
  if (std::optional<PlainUnit> Plain =
          scanPlainUnit(*Invocation, Files, Analysis.Options.Root)) {
    Analysis.Analysed.Outline = {.Defines = std::move(Plain->Defines)};
    Analysis.Sources = std::move(Plain->Sources);
    if (!Analysis.Options.AlwaysParse)
      return true;
    Analysis.Options.Frames = false;
  }

  if (Analysis.Options.Frames)
    registerTargets();
  auto Run = [&] {
    CompilerInstance Compiler(
        std::make_shared<CompilerInvocation>(*Invocation));
    Compiler.createVirtualFileSystem(Files, &Printer);
    Compiler.createDiagnostics(&Printer, /*ShouldOwnClient=*/false);
    AnalysisAction Action(Analysis);
    return Compiler.ExecuteAction(Action) && Printer.getNumErrors() == 0;
  };
  if (!Run())
    return false;
  Analysis.IsFullRun = std::exchange(Analysis.WantsFullRun, false);
  return !Analysis.IsFullRun || Run();
}

std::string unitName(const UnitCommand &Command, const AnalysisOptions &Options,
                     llvm::vfs::FileSystem &Files) {
  SmallString<256> Real;
  if (Files.getRealPath(Command.File, Real))
    Real = Command.File;
  return projectPath(Real.str(), Options.Root);
}

} // namespace

void reportError(CompilerInstance &Compiler, StringRef Text) {
  DiagnosticsEngine &Engine = Compiler.getDiagnostics();
  Engine.Report(Engine.getCustomDiagID(DiagnosticsEngine::Error, "%0")) << Text;
}

AnalysedUnit analyseUnit(const UnitCommand &Command,
                         const AnalysisOptions &Options,
                         const IntrusiveRefCntPtr<llvm::vfs::FileSystem> &Files,
                         llvm::function_ref<void(const Extraction &)> Inspect) {
  UnitAnalysis Analysis{Command, Options, Inspect};
  Analysis.Analysed.File = unitName(Command, Options, *Files);
  Analysis.Analysed.Notes = Command.Notes;
  std::string Errors;
  llvm::raw_string_ostream Stream(Errors);
  if (!compile(Analysis, Files, Stream)) {
    Analysis.Analysed.Status = UnitStatus::Failed;
    Analysis.Analysed.Error = StringRef(Errors).rtrim();
    Analysis.Extracted = {};
    Analysis.Sources.clear();
  }
  return {toResult(std::move(Analysis.Extracted), std::move(Analysis.Analysed),
                   std::move(Analysis.Sources)),
          Analysis.ReadsClock};
}

} // namespace awaitlens
