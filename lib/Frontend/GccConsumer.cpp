#include "Frontend/Consumers.h"
#include "Frontend/LayOut.h"
#include "Frontend/SharedInput.h"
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
    Analysis.Extracted = extractUnit(Context, Analysis.Options);
    layOutUnit(Compiler, Analysis,
               *gccLayouts(Analysis.Command,
                           replacedFiles(Compiler.getSourceManager())),
               [](const std::string &) { return nullptr; });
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
