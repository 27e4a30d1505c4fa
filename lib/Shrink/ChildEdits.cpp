// The edit that makes only those who take a branch pay for its state.
#include "Shrink/Proposer.h"
#include "Shrink/Stretch.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace awaitlens {

/// The coroutine's own task type, without a value.
static std::string voidTaskOf(const FunctionDecl &Function) {
  PrintingPolicy Policy = Function.getASTContext().getPrintingPolicy();
  Policy.SuppressUnwrittenScope = true;
  QualType Task = Function.getReturnType();
  const auto *Special = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
      Task->getAsCXXRecordDecl());
  if (!Special ||
      Special->getTemplateArgs()[0].getKind() != TemplateArgument::Type ||
      Special->getTemplateArgs()[0].getAsType()->isVoidType())
    return Task.getAsString(Policy);
  std::string Name;
  llvm::raw_string_ostream OS(Name);
  Special->getSpecializedTemplate()->printQualifiedName(OS, Policy);
  return Name + "<void>";
}

std::optional<Edit> childAround(const Body &Code, const VarDecl &Local) {
  unsigned Offset = Code.offsetOf(Local.getLocation()).value_or(0);
  const Block *Branch = Code.blockAround({Offset, Offset + 1});
  const Stmt *Braces =
      Branch ? Code.Tree.parentOf(*Branch->Statements.front().Node) : nullptr;
  const Stmt *Owner = Braces ? Code.Tree.parentOf(*Braces) : nullptr;
  if (!isa_and_nonnull<IfStmt, SwitchCase>(Owner) || Branch->IsCase)
    return std::nullopt;
  ArrayRef<Statement> Moved = Branch->Statements;
  while (!Moved.empty() && isa<BreakStmt, ContinueStmt>(Moved.back().Node))
    Moved = Moved.drop_back();
  if (llvm::none_of(Moved, std::mem_fn(&Statement::Suspends)) ||
      llvm::any_of(Moved, [](const Statement &Each) {
        return jumpsOut(*Each.Node) ||
               anyWrittenNode(*Each.Node, llvm::IsaPred<CoyieldExpr>);
      }))
    return std::nullopt;
  Span Text = Code.rewriter().withComment(Branch->text(0, Moved.size() - 1));
  // Only insertions, so that other edits may lie inside.
  return Edit{
      .Kind = EditKind::ExtractCoroutine,
      .Where = Code.locationOf(Branch->Opening.Begin),
      .Description = "move the branch that declares '" +
                     Local.getNameAsString() + "' into a coroutine of its own",
      .Concerns = {"each time that the branch is taken, it allocates a frame"},
      .Replacements = {
          {{Branch->Opening.End, Branch->Opening.End},
           " co_await [&]() __attribute__((noinline)) -> " +
               voidTaskOf(Code.Function) + " {"},
          Code.rewriter().insertAfter(Text, Branch->Opening.Begin, "}();")}};
}

} // namespace awaitlens
