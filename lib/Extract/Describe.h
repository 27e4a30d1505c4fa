// Puts parts of the AST into words.
#ifndef AWAITLENS_EXTRACT_DESCRIBE_H
#define AWAITLENS_EXTRACT_DESCRIBE_H

#include "Extract/Extract.h"
#include "clang/AST/ASTContext.h"

namespace awaitlens {

/// Without template arguments and unwritten namespaces: "Session::read".
std::string qualifiedName(const clang::NamedDecl &Named);

class Describer {
public:
  Describer(clang::ASTContext &Context, const AnalysisOptions &Options);

  std::string name(const clang::FunctionDecl &Function) const {
    return qualifiedName(Function);
  }
  std::string fullName(const clang::FunctionDecl &Function);
  /// As Coroutine::Instance.
  std::optional<std::string>
  instance(const clang::FunctionDecl &Function) const;
  /// The same for all instantiations. A lambda has that of the function around
  /// it.
  std::string signature(const clang::FunctionDecl &Function) const;
  std::string type(clang::QualType Type);
  /// On one line, and shortened.
  std::string text(const clang::Expr &Value);
  /// As text, but a conversion that the source does not show is spelled out.
  std::string temporaryName(const clang::Expr &Value);
  std::string variableName(const clang::ValueDecl &Declared) const;

  /// Code from a macro is located where the macro is used.
  Location locate(clang::SourceLocation Where);
  /// Where the macros that lead to it spell it, innermost first.
  std::vector<Location> macrosOf(clang::SourceLocation Where);
  const std::string &path(clang::FileID File);

  Variable variable(const clang::ValueDecl &Declared);
  Variable thisPointer(const clang::CXXMethodDecl &Method);
  Variable temporary(const clang::Expr &Value);

private:
  Variable describe(std::string Name, VariableKind Kind, clang::QualType Type,
                    clang::SourceLocation Where);

  clang::ASTContext &Context;
  const AnalysisOptions &Options;
  clang::PrintingPolicy Policy;
  std::map<clang::FileID, std::string> Paths;
  llvm::DenseMap<clang::QualType, std::string> Types;
};

} // namespace awaitlens

#endif
