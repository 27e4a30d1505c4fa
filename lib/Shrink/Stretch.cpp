#include "Shrink/Stretch.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"

using namespace clang;

namespace awaitlens {
namespace {

SmallVector<const Decl *, 2> declaredBy(const Statement &Each) {
  if (const auto *Declarations = dyn_cast<DeclStmt>(Each.Node))
    return {Declarations->decl_begin(), Declarations->decl_end()};
  return {};
}

bool fitsInLambda(const Stretch &Part) {
  return llvm::none_of(Part.statements(), [](const Statement &Each) {
    return Each.Suspends || jumpsOut(*Each.Node);
  });
}

/// Whether `auto` and a return statement give the variable back as it was.
bool canBeReturned(const VarDecl &Local) {
  QualType Type = Local.getType();
  return Local.hasLocalStorage() && Local.hasInit() && !Local.hasAttrs() &&
         !Local.isUsableInConstantExpressions(Local.getASTContext()) &&
         !isa<DecompositionDecl>(Local) && !Type.isVolatileQualified() &&
         (Type->isScalarType() || Type->isRecordType());
}

bool extendsTemporary(const VarDecl &Local) {
  return Local.hasInit() &&
         anyWrittenNode(*Local.getInit(), [&](const Stmt &Node) {
           const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(&Node);
           return Temporary && Temporary->getExtendingDecl() == &Local;
         });
}

} // namespace

bool jumpsOut(const Stmt &Node, bool InLoop, bool InSwitch) {
  if (isa<CoreturnStmt, GotoStmt, IndirectGotoStmt>(Node))
    return true;
  if (isa<BreakStmt, ContinueStmt>(Node))
    return !InLoop && !(InSwitch && isa<BreakStmt>(Node));
  InLoop |= isa<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt>(Node);
  InSwitch |= isa<SwitchStmt>(Node);
  return !isa<LambdaExpr>(Node) &&
         llvm::any_of(writtenChildren(Node), [&](const Stmt *Child) {
           return jumpsOut(*Child, InLoop, InSwitch);
         });
}

unsigned lastNeed(const Body &Code, const VarDecl &Local, Span Scope) {
  SmallVector<const NamedDecl *, 2> Names{&Local};
  if (const auto *Group = dyn_cast<DecompositionDecl>(&Local))
    llvm::append_range(Names, Group->bindings());
  else if (Local.hasLocalStorage())
    llvm::append_range(Names, Code.addressOf(Local).Holders);
  unsigned Last = Code.lastLiveState(Local);
  for (const NamedDecl *Named : Names)
    for (unsigned Offset : Code.mentions(*Named, Scope))
      Last = std::max(Last, Offset);
  return Last;
}

std::optional<Stretch> selfContained(const Body &Code, Stretch Part) {
  const Block &Within = *Part.Within;
  for (size_t Index = Part.First; Index <= Part.Last; ++Index) {
    if (Part.Last >= Within.Statements.size() ||
        Within.Statements[Index].FromMacro)
      return std::nullopt;
    Span Scope{Within.Statements[Index].Text.End, Within.ScopeEnd};
    for (const Decl *Each : declaredBy(Within.Statements[Index])) {
      const auto *Local = dyn_cast<VarDecl>(Each);
      if (Each == Part.Result || isa<StaticAssertDecl>(Each))
        continue;
      // A type or a using-declaration may matter anywhere in its scope.
      unsigned Needed =
          Local ? lastNeed(Code, *Local, Scope) : Within.text().End - 1;
      Part.Last = std::max(Part.Last, Within.indexAt(Needed));
    }
  }
  return Part;
}

std::optional<Stretch> helperBody(const Body &Code, Stretch Start,
                                  const VarDecl *Local) {
  if (Start.Last >= Start.Within->Statements.size())
    return std::nullopt;
  std::vector<const VarDecl *> Results{nullptr};
  for (const Statement &Each : Start.statements())
    if (auto Declared = declaredBy(Each); Declared.size() == 1)
      if (const auto *Result = dyn_cast<VarDecl>(Declared.front()))
        if (Result != Local && canBeReturned(*Result))
          Results.push_back(Result);
  for (const VarDecl *Result : Results) {
    Start.Result = Result;
    if (auto Part = selfContained(Code, Start); Part && fitsInLambda(*Part))
      return Part;
  }
  return std::nullopt;
}

void addLifetimeConcerns(const Body &Code, const Stretch &Part,
                         const VarDecl &Local,
                         std::vector<std::string> &Concerns) {
  if (!Local.hasLocalStorage())
    return;
  // It ends where it did.
  if (Part.endsBlock() && !Part.Result && !Part.Within->IsCase &&
      Part.text().contains(Code.offsetOf(Local.getLocation()).value_or(0)))
    return;
  std::string Name = "'" + Local.getNameAsString() + "'";
  QualType Type = Local.getType();
  if (extendsTemporary(Local) || isa<DecompositionDecl>(Local))
    Concerns.push_back("the object behind " + Name + " would end earlier");
  if (Type->isReferenceType())
    return;
  if (Type.isDestructedType() || Local.hasAttr<CleanupAttr>())
    return Concerns.push_back("the destructor of " + Name +
                              " would run earlier");
  Whereabouts Address = Code.addressOf(Local);
  for (const ValueDecl *Holder : Address.Holders)
    if (Holder == Part.Result ||
        !Part.text().contains(Code.offsetOf(Holder->getLocation()).value_or(0)))
      Address.Exposure = "is stored in '" + Holder->getNameAsString() + "'";
  if (Address.Exposure)
    Concerns.push_back("the address of " + Name + " " + *Address.Exposure);
}

void addConfigurationConcerns(const Body &Code, Span Part,
                              std::vector<std::string> &Concerns) {
  if (Code.hasDirective(Part))
    Concerns.emplace_back("it spans a preprocessor directive, and was measured "
                          "in one configuration only");
  else if (std::optional<std::string> Macro = Code.varyingMacro(Part))
    Concerns.push_back("another configuration defines '" + *Macro +
                       "' in another way");
}

std::vector<std::string> scopeConcerns(const Body &Code, const Stretch &Part) {
  std::vector<std::string> Concerns;
  for (const Statement &Each : Part.statements())
    for (const Decl *Declared : declaredBy(Each))
      if (const auto *Local = dyn_cast<VarDecl>(Declared);
          Local && Local != Part.Result)
        addLifetimeConcerns(Code, Part, *Local, Concerns);
  unsigned Previous = Part.First
                          ? Part.Within->Statements[Part.First - 1].Text.End
                          : Part.Within->Opening.End;
  addConfigurationConcerns(Code, {Previous, Part.text().End}, Concerns);
  return Concerns;
}

} // namespace awaitlens
