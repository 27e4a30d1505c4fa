#include "Extract/Syntax.h"
#include "Frontend/Consumers.h"
#include "Frontend/LayOut.h"
#include "Frontend/Pipeline.h"
#include "Frontend/SharedInput.h"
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
    Analysis.Extracted =
        extractUnit(Context, Analysis.Options, {.Mangle = Mangle});
    layOutUnit(Compiler, Analysis, *source(), [&](const std::string &Symbol) {
      return dyn_cast_or_null<FunctionDecl>(
          Generator.GetDeclForMangledName(Symbol));
    });
  }

private:
  std::unique_ptr<LayoutSource> source() {
    bool Optimised = Compiler.getCodeGenOpts().OptimizationLevel > 0;
    if (Analysis.Command.Clang)
      return otherClangLayouts(Analysis.Command,
                               replacedFiles(Compiler.getSourceManager()),
                               *Generator.GetModule(), Optimised);
    return builtinClangLayouts(
        std::bind_front(&FrameConsumer::watchPipeline, this), Optimised);
  }

  ObservedUnit watchPipeline(ArrayRef<std::string> Wanted, StackUses *Stacks) {
    return runPipeline(Compiler, *Generator.GetModule(), Wanted, Stacks);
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
