// Puts parts of the AST into words.
#ifndef AWAITLENS_FRONTEND_DESCRIBE_H
#define AWAITLENS_FRONTEND_DESCRIBE_H

#include "Extract/Extract.h"

namespace clang {
class CXXMethodDecl;
class QualType;
} // namespace clang

namespace awaitlens {

class SourceWords {
public:
  SourceWords(clang::ASTContext &Context, const AnalysisOptions &Options)
      : Context(Context), Options(Options) {}

  std::string name(const clang::FunctionDecl &Function) const;
  Location locate(clang::SourceLocation Where) const;
  std::string text(const clang::Expr &Value) const;
  Variable variable(const clang::VarDecl &Declared) const;
  Variable thisPointer(const clang::CXXMethodDecl &Method) const;
  Variable temporary(const clang::Expr &Value) const;

private:
  Variable describe(std::string Name, VariableKind Kind, clang::QualType Type,
                    clang::SourceLocation Where) const;

  clang::ASTContext &Context;
  const AnalysisOptions &Options;
};

} // namespace awaitlens

#endif
