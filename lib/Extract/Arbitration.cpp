#include "Extract/Arbitration.h"
#include "Extract/Classes.h"
#include "Extract/Syntax.h"

using namespace clang;

namespace awaitlens {

/// It reads and writes a number or a state in one step.
static bool exchangesState(const Stmt &Node, UnitIndex &Unit) {
  const auto *Call = dyn_cast<CXXMemberCallExpr>(&Node);
  return Call && Call->getMethodDecl() && !Call->getMethodDecl()->isConst() &&
         !Call->getType()->isVoidType() &&
         Unit.Models.plays(objectTypeOf(*Call->getImplicitObjectArgument()),
                           Role::Atomic) &&
         none_of(Call->arguments(), [&](const Expr *Each) {
           return Unit.Kinds.holdsPointers(Each->getType());
         });
}

static bool leavesResultToExchange(const FunctionDecl &Function,
                                   UnitIndex &Unit, unsigned Depth) {
  auto Decides = [&](const Stmt &Node) {
    const auto *Call = dyn_cast<CallExpr>(&Node);
    const FunctionDecl *Callee =
        Depth && Call && Call->getDirectCallee() && leavesStd(*Call)
            ? Unit.definitionOf(*Call->getDirectCallee())
            : nullptr;
    return exchangesState(Node, Unit) ||
           (Callee && leavesResultToExchange(*Callee, Unit, Depth - 1));
  };
  // A helper that is not given the handle may also branch on it.
  return anyNode(Function.getBody(), [&](const Stmt &Node) {
    return isa<ReturnStmt>(Node)
               ? anyNode(&Node, Decides)
               : Function.param_empty() && anyNode(conditionOf(Node), Decides);
  });
}

bool endsWithExchange(const FunctionDecl &Suspend, UnitIndex &Unit) {
  constexpr unsigned CallDepth = 5;
  return Suspend.getReturnType()->isBooleanType() &&
         leavesResultToExchange(Suspend, Unit, CallDepth);
}

static bool namesField(const FunctionDecl &Function,
                       ArrayRef<const FieldDecl *> Fields, UnitIndex &Unit,
                       unsigned Depth) {
  return anyNode(Function.getBody(), [&](const Stmt &Node) {
    if (const auto *Member = dyn_cast<MemberExpr>(&Node))
      return llvm::is_contained(Fields, Member->getMemberDecl());
    const auto *Call = dyn_cast<CallExpr>(&Node);
    if (!Call || !Call->getDirectCallee() || !leavesStd(*Call) || !Depth)
      return false;
    const FunctionDecl *Callee = Unit.definitionOf(*Call->getDirectCallee());
    return Callee && namesField(*Callee, Fields, Unit, Depth - 1);
  });
}

bool leavesHandleAlone(const LambdaExpr &Closure, QualType Capture,
                       UnitIndex &Unit) {
  if (!Unit.Kinds.isSharedPointer(Capture) || Closure.isGenericLambda())
    return false;
  SmallVector<const FieldDecl *> Handles;
  for (QualType Shared : typeArgumentsOf(*classOf(Capture)))
    if (classOf(Shared))
      copy_if(classOf(Shared)->fields(), std::back_inserter(Handles),
              [](const FieldDecl *Each) { return isHandle(Each->getType()); });
  return !Handles.empty() &&
         !namesField(*Closure.getCallOperator(), Handles, Unit, /*Depth=*/2);
}

} // namespace awaitlens
