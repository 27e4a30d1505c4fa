#include "Frontend/AnalyseUnit.h"

#include "Frontend/BodySkipping.h"
#include "Frontend/Consumers.h"
#include "Frontend/Frames.h"
#include "Frontend/Invocation.h"
#include "Frontend/LoadPreamble.h"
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

/// All but those that no C++20 project can have on, or that every lambda has.
void turnOnWarnings(DiagnosticsEngine &Engine) {
  Engine.setIgnoreAllWarnings(false);
  Engine.setSeverityForAll(diag::Flavor::WarningOrError,
                           diag::Severity::Warning);
  for (StringRef Group :
       {"c++98-compat-pedantic", "c++11-compat-pedantic",
        "c++14-compat-pedantic", "c++17-compat-pedantic", "padded",
        "unsafe-buffer-usage", "documentation", "lifetime-safety"})
    Engine.setSeverityForGroup(diag::Flavor::WarningOrError, Group,
                               diag::Severity::Ignored);
}

/// Prints the errors, and lists them and the warnings.
class Listener : public TextDiagnosticPrinter {
public:
  Listener(raw_ostream &Errors, DiagnosticOptions &Style,
           UnitAnalysis &Analysis)
      : TextDiagnosticPrinter(Errors, Style), Analysis(Analysis) {}

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Seen) override {
    if (Level != DiagnosticsEngine::Note)
      IsWarning = Level < DiagnosticsEngine::Error;
    if (!IsWarning)
      TextDiagnosticPrinter::HandleDiagnostic(Level, Seen);
    if (Analysis.Options.ListsDiagnostics &&
        Level >= DiagnosticsEngine::Warning && Seen.hasSourceManager() &&
        Seen.getLocation().isValid()) {
      const SourceManager &Sources = Seen.getSourceManager();
      FullSourceLoc Where(Sources.getExpansionLoc(Seen.getLocation()), Sources);
      if (OptionalFileEntryRef File = Where.getFileEntryRef())
        Analysis.Diagnostics.push_back(
            {{projectPath(Sources.getFileManager().getCanonicalName(*File),
                          Analysis.Options.Root),
              Where.getLineNumber(), Where.getColumnNumber()},
             IsWarning ? "-W" + Seen.getDiags()
                                    ->getDiagnosticIDs()
                                    ->getWarningOptionForDiag(Seen.getID())
                                    .str()
                       : ""});
    }
  }

private:
  UnitAnalysis &Analysis;
  /// Of the diagnostic that the next notes belong to.
  bool IsWarning = false;
};

class AnalysisAction : public ASTFrontendAction {
public:
  explicit AnalysisAction(UnitAnalysis &Analysis) : Analysis(Analysis) {}

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    if (Analysis.Start && !loadPreamble(Compiler, *Analysis.Start))
      return nullptr;
    keepForcedHeadersTheUsers(Compiler.getPreprocessor());
    watchForClock(Compiler.getPreprocessor(), Analysis.ReadsClock);
    if (Analysis.Options.ListsDiagnostics)
      turnOnWarnings(Compiler.getDiagnostics());
    if (!wantsCode(Analysis.Options))
      return createLintConsumer(Compiler, Analysis);
    if (Analysis.Command.Gcc)
      return createGccConsumer(Compiler, Analysis);
    return createClangConsumer(Compiler, Analysis);
  }

  /// The parse of a prefix leaves its templates to the lint consumer.
  TranslationUnitKind getTranslationUnitKind() override {
    return skipsBodies(Analysis.Options) ? TU_Prefix : TU_Complete;
  }

  void EndSourceFileAction() override {
    Analysis.Sources = digestUserFiles(getCompilerInstance().getSourceManager(),
                                       Analysis.Options.Root);
    if (Analysis.Start) {
      Analysis.Sources.insert(Analysis.Start->Notes.Sources.begin(),
                              Analysis.Start->Notes.Sources.end());
      if (getCompilerInstance().getASTContext().getCurrentNamedModule())
        reportError(getCompilerInstance(), "a module begins with no preamble");
    }
    if (Analysis.Hooks.Inspect &&
        !getCompilerInstance().getDiagnostics().hasErrorOccurred())
      Analysis.Hooks.Inspect(Analysis.Extracted);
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
  Listener Printer(Errors, Style, Analysis);
  std::shared_ptr<CompilerInvocation> Invocation = createAnalysisInvocation(
      Command, Files, Printer, Analysis.Analysed.Notes);
  if (!Invocation)
    return false;
  Invocation->getFrontendOpts().DisableFree = Analysis.Options.IsLastInProcess;
  Analysis.Analysed.Tools = describeToolchain(*Invocation);
  if (Command.Gcc && Analysis.Options.Frames)
    Analysis.Analysed.Tools->Compiler = "gcc " + Command.Gcc->Version;
  if (Command.Clang && Analysis.Options.Frames)
    Analysis.Analysed.Tools->Compiler = "clang " + Command.Clang->Version;
  if (Analysis.Start && !Analysis.Options.ListsDiagnostics)
    Invocation->getDiagnosticOpts().ErrorLimit = 1;
  if (std::optional<PlainUnit> Plain =
          Analysis.Start && Analysis.Start->Notes.DeclaresHandle
              ? std::nullopt
              : scanPlainUnit(*Invocation, Files, Analysis.Options.Root)) {
    Analysis.Analysed.Outline = {.Defines = std::move(Plain->Defines)};
    Analysis.Sources = std::move(Plain->Sources);
    if (!Analysis.Options.AlwaysParse)
      return true;
    // One that was built for code has the bodies that are now to be skipped.
    if (wantsCode(Analysis.Options))
      Analysis.Start = nullptr;
    Analysis.Options.Frames = false;
  }

  if (Analysis.Options.Frames)
    registerTargets();
  CompilerInstance Compiler(std::move(Invocation));
  Compiler.createVirtualFileSystem(Files, &Printer);
  Compiler.createDiagnostics(&Printer, /*ShouldOwnClient=*/false);
  AnalysisAction Action(Analysis);
  Analysis.Diagnostics.clear();
  return Compiler.ExecuteAction(Action) && Printer.getNumErrors() == 0;
}

std::string unitName(const UnitCommand &Command, const AnalysisOptions &Options,
                     llvm::vfs::FileSystem &Files) {
  SmallString<256> Real;
  if (Files.getRealPath(Command.File, Real))
    Real = Command.File;
  return projectPath(Real.str(), Options.Root);
}

AnalysedUnit analyse(UnitAnalysis Analysis,
                     const IntrusiveRefCntPtr<llvm::vfs::FileSystem> &Files) {
  Analysis.Analysed.File = unitName(Analysis.Command, Analysis.Options, *Files);
  Analysis.Analysed.Notes = Analysis.Command.Notes;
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
          Analysis.ReadsClock, std::move(Analysis.Diagnostics)};
}

} // namespace

void reportError(CompilerInstance &Compiler, StringRef Text) {
  DiagnosticsEngine &Engine = Compiler.getDiagnostics();
  Engine.Report(Engine.getCustomDiagID(DiagnosticsEngine::Error, "%0")) << Text;
}

AnalysedUnit analyseUnit(const UnitCommand &Command,
                         const AnalysisOptions &Options,
                         const IntrusiveRefCntPtr<llvm::vfs::FileSystem> &Files,
                         UnitHooks Hooks) {
  return analyse({Command, Options, Hooks}, Files);
}

AnalysedUnit
analyseUnitFrom(const Preamble &Start, const UnitCommand &Command,
                const AnalysisOptions &Options,
                const IntrusiveRefCntPtr<llvm::vfs::FileSystem> &Files,
                UnitHooks Hooks) {
  // Its headers have included it, and were not told that it is the main file.
  if (Start.Notes.Sources.contains(unitName(Command, Options, *Files)))
    return {{.Units = {{.Status = UnitStatus::Failed}}}};
  return analyse({Command, Options, Hooks, &Start}, Files);
}

} // namespace awaitlens
