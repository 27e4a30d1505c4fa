// What is done with a unit's AST, for each kind of request.
#ifndef AWAITLENS_FRONTEND_CONSUMERS_H
#define AWAITLENS_FRONTEND_CONSUMERS_H

#include "Extract/Extract.h"
#include "Frontend/AnalyseUnit.h"
#include <memory>

namespace clang {
class ASTConsumer;
class CodeGenerator;
class CompilerInstance;
} // namespace clang

namespace awaitlens {

/// One unit's analysis. A consumer reports failure through the compiler's
/// diagnostics.
struct UnitAnalysis {
  const UnitCommand &Command;
  AnalysisOptions Options;
  UnitHooks Hooks;
  /// Null when the parse begins with nothing.
  const Preamble *Start = nullptr;
  Unit Analysed;
  /// Its pointers into the AST end with the parse.
  Extraction Extracted;
  bool ReadsClock = false;
  std::vector<CompilerDiagnostic> Diagnostics;
  /// As Provenance::Sources.
  std::map<std::string, std::string> Sources;
};

/// The symbol that code generation gives it.
std::string symbolOf(clang::CodeGenerator &Generator,
                     const clang::FunctionDecl &Function);

void reportError(clang::CompilerInstance &Compiler, llvm::StringRef Text);

/// Findings and facts, with no code generation.
std::unique_ptr<clang::ASTConsumer>
createLintConsumer(clang::CompilerInstance &Compiler, UnitAnalysis &Analysis);

/// Also the coroutines, with the frames that Clang gives them.
std::unique_ptr<clang::ASTConsumer>
createClangConsumer(clang::CompilerInstance &Compiler, UnitAnalysis &Analysis);

/// Also the coroutines, with the frames that GCC gives them.
std::unique_ptr<clang::ASTConsumer>
createGccConsumer(clang::CompilerInstance &Compiler, UnitAnalysis &Analysis);

} // namespace awaitlens

#endif
