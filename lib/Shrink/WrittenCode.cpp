#include "Shrink/WrittenCode.h"

#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"

using namespace clang;

namespace awaitlens {

SmallVector<const Stmt *, 4> writtenChildren(const Stmt &Node) {
  SmallVector<const Stmt *, 4> Children;
  if (const auto *Suspension = dyn_cast<CoroutineSuspendExpr>(&Node))
    Children = {Suspension->getOperand()};
  else if (const auto *Return = dyn_cast<CoreturnStmt>(&Node))
    Children = {Return->getOperand()};
  else if (const auto *Body = dyn_cast<CoroutineBodyStmt>(&Node))
    Children = {Body->getBody()};
  else if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(&Node))
    Children = {Default->getExpr()};
  else if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(&Node))
    Children = {Default->getExpr()};
  else
    llvm::append_range(Children, Node.children());
  llvm::erase(Children, nullptr);
  return Children;
}

bool anyWrittenNode(const Stmt &Root,
                    llvm::function_ref<bool(const Stmt &)> Matches) {
  if (Matches(Root))
    return true;
  const auto *Lambda = dyn_cast<LambdaExpr>(&Root);
  return llvm::any_of(writtenChildren(Root), [&](const Stmt *Child) {
    return !(Lambda && Child == Lambda->getBody()) &&
           anyWrittenNode(*Child, Matches);
  });
}

void forEachWrittenNode(const Stmt &Root,
                        llvm::function_ref<void(const Stmt &)> Visit) {
  anyWrittenNode(Root, [&](const Stmt &Node) {
    Visit(Node);
    return false;
  });
}

bool suspends(const Stmt &Root) {
  return anyWrittenNode(Root, llvm::IsaPred<CoroutineSuspendExpr>);
}

SyntaxTree::SyntaxTree(const FunctionDecl &Definition) {
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Definition))
    for (const CXXCtorInitializer *Initializer : Constructor->inits())
      add(*Initializer->getInit());
  if (const Stmt *Body = Definition.getBody())
    add(*Body);
}

void SyntaxTree::add(const Stmt &Node) {
  if (const auto *Reference = dyn_cast<DeclRefExpr>(&Node))
    Uses[Reference->getDecl()].push_back(Reference);
  else if (const auto *This = dyn_cast<CXXThisExpr>(&Node))
    Uses[nullptr].push_back(This);
  for (const Stmt *Child : writtenChildren(Node)) {
    Parents[Child] = &Node;
    add(*Child);
  }
}

} // namespace awaitlens
