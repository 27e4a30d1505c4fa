// From a parsed unit to coroutines, findings and facts.
#ifndef AWAITLENS_EXTRACT_EXTRACT_H
#define AWAITLENS_EXTRACT_EXTRACT_H

#include "Model/Result.h"
#include "Model/UnitRequest.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace clang {
class ASTContext;
class Expr;
class FunctionDecl;
class SourceLocation;
class SourceManager;
class VarDecl;
} // namespace clang

namespace awaitlens {

/// The syntax behind a variable. Both are null for `this`.
struct VariableOrigin {
  const clang::VarDecl *Declaration = nullptr;
  /// For a temporary or an awaiter: the prvalue that initialises it.
  const clang::Expr *Expression = nullptr;
};

struct ExtractedCoroutine {
  /// Complete but for its frame and its units.
  Coroutine Value;
  const clang::FunctionDecl *Declaration = nullptr;
  /// One for each of Value.Variables.
  std::vector<VariableOrigin> Origins;
};

struct Extraction {
  /// Empty unless AnalysisOptions::Frames is set.
  std::vector<ExtractedCoroutine> Coroutines;
  std::vector<Launch> Launches;
  std::vector<Route> Routes;
  /// Of every lifetime rule, strict ones too, without fingerprints.
  std::vector<Finding> Findings;
  std::optional<std::string> Facts;
  std::vector<HiddenItem> Hidden;
  std::vector<UncheckedFunction> Unchecked;
  /// What AnalysisOptions::DumpFlow or InferModels asks for.
  std::vector<std::string> Dumps;
  /// As UnitOutline::Calls.
  std::map<std::string, std::vector<std::string>> OpenCalls;
};

struct ExtractionHooks {
  /// Gives a function's symbol. Without it a mangler of our own is used, which
  /// may number lambdas differently from code generation.
  llvm::function_ref<std::string(const clang::FunctionDecl &)> Mangle;
  /// Called before a missing body is given up on, for a parse that has left
  /// templates uninstantiated.
  llvm::function_ref<void(const clang::FunctionDecl &)> Instantiate;
};

/// The unit must have compiled without errors.
Extraction extractUnit(clang::ASTContext &Context,
                       const AnalysisOptions &Options,
                       const ExtractionHooks &Hooks = {});

} // namespace awaitlens

#endif
