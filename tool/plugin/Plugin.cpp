// The compiler plugin: analyses a unit while Clang compiles it, and writes the
// result beside the object file.
#include "Config/BuiltinModels.h"
#include "Config/ConfigFinder.h"
#include "Driver/Output.h"
#include "Driver/Paths.h"
#include "Driver/PluginResults.h"
#include "Driver/Root.h"
#include "Frontend/Consumers.h"
#include "Frontend/Frames.h"
#include "Frontend/Invocation.h"
#include "Frontend/UserFiles.h"
#include "Layout/Observer.h"
#include "Model/Identification.h"
#include "Traces.h"
#include "clang/AST/ASTContext.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "Json/Json.h"

namespace clang {
/// The compiler's own consumer. libclang-cpp exports it, but its header is not
/// installed, and nothing else leads to the code generator.
class LLVM_ATTRIBUTE_VISIBILITY_DEFAULT BackendConsumer : public ASTConsumer {
  virtual void anchor();

public:
  CodeGenerator *getCodeGenerator();
};
} // namespace clang

using namespace clang;

namespace awaitlens {
namespace {

void reportError(CompilerInstance &Compiler, llvm::Error Failure) {
  DiagnosticsEngine &Diagnostics = Compiler.getDiagnostics();
  Diagnostics.Report(
      Diagnostics.getCustomDiagID(DiagnosticsEngine::Error, "awaitlens: %0"))
      << llvm::toString(std::move(Failure));
}

CodeGenerator *findGenerator(ASTConsumer &Root) {
  struct Access : MultiplexConsumer {
    using MultiplexConsumer::Consumers;
  };
  if (auto *Backend = dynamic_cast<BackendConsumer *>(&Root))
    return Backend->getCodeGenerator();
  if (auto *Several = dynamic_cast<MultiplexConsumer *>(&Root))
    for (const auto &Each : Several->*&Access::Consumers)
      if (CodeGenerator *Found = findGenerator(*Each))
        return Found;
  return nullptr;
}

/// Why this compilation lays out no frame, if it does not.
std::optional<std::string> whyNoFrames(const CodeGenOptions &CodeGen) {
  if (CodeGen.DisableLLVMPasses)
    return "this step of the compilation does not run the optimiser";
  if (CodeGen.PrepareForThinLTO && CodeGen.OptimizationLevel > 0)
    return "with ThinLTO, frames are laid out at link time";
  return std::nullopt;
}

/// Follows the compiler's consumer, and so ends after the back end.
class UnitWatcher : public ASTConsumer {
public:
  UnitWatcher(CompilerInstance &Compiler, AnalysisOptions Options,
              const std::string &File)
      : Compiler(Compiler), Options(std::move(Options)),
        Unobservable(whyNoFrames(Compiler.getCodeGenOpts())) {
    Analysed.File = projectPath(File, this->Options.Root);
    Analysed.Tools = describeToolchain(Compiler.getInvocation());
    keepForcedHeadersTheUsers(Compiler.getPreprocessor());
    if (Unobservable)
      return;
    // The code generator exists, but has not read its options yet.
    CodeGenOptions &CodeGen = Compiler.getCodeGenOpts();
    Added = {CodeGen.getDebugInfo() == llvm::codegenoptions::NoDebugInfo,
             static_cast<bool>(CodeGen.DiscardValueNames)};
    if (Added.Positions) {
      CodeGen.setDebugInfo(llvm::codegenoptions::LocTrackingOnly);
      CodeGen.DebugColumnInfo = true;
    }
    CodeGen.PassBuilderCallbacks.emplace_back(
        [this](llvm::PassBuilder &Builder) { joinPipeline(Builder); });
  }

  void Initialize(ASTContext &) override {
    Generator = findGenerator(Compiler.getASTConsumer());
    if (!Generator)
      reportError(Compiler,
                  llvm::createStringError("this Clang is not the one that the "
                                          "plugin was built for"));
    else if (Added.ValueNames)
      Generator->GetModule()->getContext().setDiscardValueNames(false);
  }

  void HandleTranslationUnit(ASTContext &Context) override {
    if (Context.getDiagnostics().hasErrorOccurred()) {
      Analysed.Status = UnitStatus::Failed;
      Analysed.Error = "it did not compile; the build's log has the errors";
      Extracted = {};
    } else if (Unobservable) {
      extract();
      estimateFrames(Context);
    } else {
      attachFrames(Context);
    }
    Result Done =
        toResult(std::move(Extracted), std::move(Analysed),
                 digestUserFiles(Compiler.getSourceManager(), Options.Root));
    Done.MadeFrom->Root = Options.Root;
    const std::string &Object = Compiler.getFrontendOpts().OutputFile;
    if (Done.Units.front().Status == UnitStatus::Ok) {
      // Until then the object file has a temporary name.
      Compiler.clearOutputFiles(/*EraseFiles=*/false);
      Done.MadeFrom->Object = digestOfFile(Object);
    }
    if (llvm::Error Failure = replaceFile(
            Object + PluginResultSuffix.str(),
            [&](raw_ostream &OS) { writeJson(Done, OS); }, Durability::None))
      reportError(Compiler, std::move(Failure));
  }

private:
  /// Mangling numbers the lambdas, so this waits until all code is generated.
  void extract() {
    auto Mangle = [&](const FunctionDecl &Function) {
      return symbolOf(*Generator, Function);
    };
    Extracted =
        extractUnit(Compiler.getASTContext(), Options, {.Mangle = Mangle});
  }

  void joinPipeline(llvm::PassBuilder &Builder) {
    extract();
    llvm::Module &Code = *Generator->GetModule();
    if (Extracted.Coroutines.empty())
      return removeTraces(Code, Added, Seen);
    observeFrames(*Builder.getPassInstrumentationCallbacks(), Seen);
    removeTracesAfterSplitting(Builder, Added, Seen);
  }

  void attachFrames(ASTContext &Context) {
    SyntaxLookup SourceOf =
        indexSource(Context, Options, Extracted, MacroArguments::AsWritten,
                    [&](const std::string &Symbol) {
                      return dyn_cast_or_null<FunctionDecl>(
                          Generator->GetDeclForMangledName(Symbol));
                    });
    attachClangFrames(Extracted, Seen, Context, SourceOf, isOptimised());
  }

  void estimateFrames(ASTContext &Context) {
    estimateMissingFrames(Extracted, Context,
                          isOptimised() ? LayoutStyle::ClangOptimised
                                        : LayoutStyle::ClangUnoptimised);
    for (ExtractedCoroutine &Each : Extracted.Coroutines)
      if (Each.Value.Layout)
        Each.Value.Layout->EstimateReason = Unobservable;
    Analysed.Notes.push_back("sizes are estimates: " + *Unobservable);
    Analysed.Tools->Substitute = Analysed.Notes.back();
  }

  bool isOptimised() const {
    return Compiler.getCodeGenOpts().OptimizationLevel > 0;
  }

  CompilerInstance &Compiler;
  AnalysisOptions Options;
  std::optional<std::string> Unobservable;
  CodeGenerator *Generator = nullptr;
  Additions Added;
  Unit Analysed;
  Extraction Extracted;
  ObservedUnit Seen;
};

class PluginAction : public PluginASTAction {
public:
  ActionType getActionType() override { return AddAfterMainAction; }

  /// Returning false leaves the compilation alone.
  bool ParseArgs(const CompilerInstance &Compiler,
                 const std::vector<std::string> &Given) override {
    Arguments = Given;
    const FrontendOptions &Frontend = Compiler.getFrontendOpts();
    return Compiler.getLangOpts().CPlusPlus &&
           llvm::is_contained({frontend::EmitObj, frontend::EmitAssembly,
                               frontend::EmitBC, frontend::EmitLLVM},
                              Frontend.ProgramAction) &&
           !llvm::is_contained({"", "-", "/dev/null"}, Frontend.OutputFile);
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef Input) override {
    std::string File = realPath(Input);
    llvm::Expected<AnalysisOptions> Options = optionsFor(File);
    if (Options)
      return std::make_unique<UnitWatcher>(Compiler, std::move(*Options), File);
    reportError(Compiler, Options.takeError());
    return std::make_unique<ASTConsumer>();
  }

private:
  llvm::Expected<AnalysisOptions> optionsFor(const std::string &File) const {
    AnalysisOptions Options;
    for (StringRef Argument : Arguments) {
      if (Argument.consume_front("root="))
        Options.Root = realPath(Argument);
      else if (Argument == "system-headers")
        Options.SystemHeaders = true;
      else
        return llvm::createStringError(
            "unknown argument '" + Argument +
            "': expected root=DIR or system-headers");
    }
    if (Options.Root.empty())
      Options.Root = rootOfRunningBuild(File);
    ConfigFinder Configs(Options.Root);
    llvm::Expected<const Config &> Governing = Configs.forFile(File);
    if (!Governing)
      return Governing.takeError();
    Options.Models = withBuiltinModels(Governing->Models);
    return Options;
  }

  std::vector<std::string> Arguments;
};

const FrontendPluginRegistry::Add<PluginAction>
    Registration("awaitlens", "Writes each unit's coroutine frames as JSON.");

} // namespace
} // namespace awaitlens
