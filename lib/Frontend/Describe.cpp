#include "Frontend/Describe.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace awaitlens {

std::string SourceWords::name(const FunctionDecl &Function) const {
  return Function.getNameAsString();
}

Location SourceWords::locate(SourceLocation Where) const {
  const SourceManager &Sources = Context.getSourceManager();
  Where = Sources.getExpansionLoc(Where);
  OptionalFileEntryRef File =
      Sources.getFileEntryRefForID(Sources.getFileID(Where));
  if (!File)
    return {};
  return {projectPath(Sources.getFileManager().getCanonicalName(*File),
                      Options.Root),
          Sources.getExpansionLineNumber(Where),
          Sources.getExpansionColumnNumber(Where)};
}

std::string SourceWords::text(const Expr &Value) const {
  const SourceManager &Sources = Context.getSourceManager();
  return Lexer::getSourceText(Sources.getExpansionRange(Value.getSourceRange()),
                              Sources, Context.getLangOpts())
      .take_front(60)
      .str();
}

Variable SourceWords::describe(std::string Name, VariableKind Kind,
                               QualType Type, SourceLocation Where) const {
  TypeInfoChars Storage = Context.getTypeInfoInChars(
      Type->isReferenceType() ? QualType(Context.VoidPtrTy) : Type);
  return {.Name = std::move(Name),
          .Kind = Kind,
          .Type = Type.getAsString(Context.getPrintingPolicy()),
          .Size = static_cast<uint64_t>(Storage.Width.getQuantity()),
          .Align = static_cast<uint64_t>(Storage.Align.getQuantity()),
          .Where = locate(Where),
          .HoldsPointer = Type->isPointerOrReferenceType(),
          .HasDestructor = Type.isDestructedType() != QualType::DK_none};
}

Variable SourceWords::variable(const VarDecl &Declared) const {
  return describe(Declared.getNameAsString(),
                  isa<ParmVarDecl>(Declared) ? VariableKind::Parameter
                                             : VariableKind::Local,
                  Declared.getType(), Declared.getLocation());
}

Variable SourceWords::thisPointer(const CXXMethodDecl &Method) const {
  return describe("this", VariableKind::This, Method.getThisType(),
                  Method.getLocation());
}

Variable SourceWords::temporary(const Expr &Value) const {
  return describe(text(Value), VariableKind::Temporary, Value.getType(),
                  Value.getBeginLoc());
}

} // namespace awaitlens
