#include "Extract/Syntax.h"
#include "Frontend/Consumers.h"
#include "Frontend/Frames.h"
#include "Frontend/Pipeline.h"
#include "Frontend/SharedInput.h"
#include "Layout/Printed/RunClang.h"
#include "Layout/RunCompiler.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/GlobalDecl.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"

using namespace clang;

namespace awaitlens {
namespace {

/// Runs after the code generator, whose numbering of lambdas it relies on.
class FrameConsumer : public ASTConsumer {
public:
  FrameConsumer(CompilerInstance &Compiler, UnitAnalysis &Analysis,
                CodeGenerator &Generator)
      : Compiler(Compiler), Analysis(Analysis), Generator(Generator) {}

  void HandleTranslationUnit(ASTContext &Context) override {
    if (Context.getDiagnostics().hasErrorOccurred())
      return;
    auto Mangle = [&](const FunctionDecl &Function) {
      return symbolOf(Generator, Function);
    };
    Extraction &Extracted = Analysis.Extracted;
    Extracted = extractUnit(Context, Analysis.Options, {.Mangle = Mangle});

    std::vector<std::string> Wanted;
    Wanted.reserve(Extracted.Coroutines.size());
    for (const ExtractedCoroutine &Each : Extracted.Coroutines)
      Wanted.push_back(Each.Value.Symbol);
    if (Analysis.Hooks.Choose)
      Wanted = Analysis.Hooks.Choose(Extracted);
    StackUses Stacks;
    std::optional<ObservedUnit> Seen = Analysis.Command.Clang
                                           ? askOtherClang(Wanted, Stacks)
                                           : watchPipeline(Wanted, Stacks);
    if (!Seen)
      return;

    SyntaxLookup SourceOf =
        indexSource(Context, Analysis.Options, Extracted, placing(),
                    [&](const std::string &Symbol) {
                      return dyn_cast_or_null<FunctionDecl>(
                          Generator.GetDeclForMangledName(Symbol));
                    });
    attachClangFrames(Extracted, *Seen, Context, SourceOf,
                      Compiler.getCodeGenOpts().OptimizationLevel > 0);
    for (ExtractedCoroutine &Each : Extracted.Coroutines)
      if (Analysis.Options.Stack && Seen->Frames.contains(Each.Value.Symbol))
        Each.Value.Stack = Stacks.lookup(Each.Value.Symbol);
  }

private:
  MacroArguments placing() const {
    const std::optional<CompilerProgram> &Other = Analysis.Command.Clang;
    return Other && majorVersion(*Other) < 22 ? MacroArguments::AtExpansion
                                              : MacroArguments::AsWritten;
  }

  std::optional<ObservedUnit> watchPipeline(ArrayRef<std::string> Wanted,
                                            StackUses &Stacks) {
    std::optional<ObservedUnit> Seen = runPipeline(
        Compiler, *Generator.GetModule(), Wanted, !Analysis.IsFullRun,
        Analysis.Options.Stack ? &Stacks : nullptr);
    Analysis.WantsFullRun = !Seen;
    return Seen;
  }

  std::optional<ObservedUnit> askOtherClang(std::vector<std::string> Wanted,
                                            StackUses &Stacks) {
    const llvm::Module &Own = *Generator.GetModule();
    std::erase_if(Wanted, [&](StringRef Symbol) {
      const llvm::Function *Emitted = Own.getFunction(Symbol);
      return !Emitted || Emitted->isDeclarationForLinker();
    });
    if (Wanted.empty())
      return ObservedUnit();
    llvm::Expected<ClangOutput> Output = compileWithClang(
        Analysis.Command, Own, Wanted,
        replacedFiles(Compiler.getSourceManager()), Analysis.Options.Stack);
    if (!Output) {
      reportError(Compiler, toString(Output.takeError()));
      return std::nullopt;
    }
    repeatReads(Compiler, Analysis.Command.Clang->Path, Output->FilesRead);
    Stacks = std::move(Output->Stacks);
    return std::move(Output->Seen);
  }

  CompilerInstance &Compiler;
  UnitAnalysis &Analysis;
  CodeGenerator &Generator;
};

/// A base class, so that the context outlives the generator's module.
struct ContextOwner {
  std::unique_ptr<llvm::LLVMContext> Context;
};

class ClangConsumer : ContextOwner, public MultiplexConsumer {
public:
  ClangConsumer(std::unique_ptr<llvm::LLVMContext> Context,
                std::vector<std::unique_ptr<ASTConsumer>> Stages)
      : ContextOwner{std::move(Context)}, MultiplexConsumer(std::move(Stages)) {
  }
};

} // namespace

std::string symbolOf(CodeGenerator &Generator, const FunctionDecl &Function) {
  return Generator.GetMangledName(globalDeclOf(Function)).str();
}

std::unique_ptr<ASTConsumer> createClangConsumer(CompilerInstance &Compiler,
                                                 UnitAnalysis &Analysis) {
  auto Context = std::make_unique<llvm::LLVMContext>();
  std::unique_ptr<CodeGenerator> Generator =
      CreateLLVMCodeGen(Compiler, Analysis.Command.File, *Context);
  auto Frames = std::make_unique<FrameConsumer>(Compiler, Analysis, *Generator);
  std::vector<std::unique_ptr<ASTConsumer>> Stages;
  Stages.push_back(std::move(Generator));
  Stages.push_back(std::move(Frames));
  return std::make_unique<ClangConsumer>(std::move(Context), std::move(Stages));
}

} // namespace awaitlens
