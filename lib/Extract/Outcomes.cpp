#include "Extract/Outcomes.h"
#include "Extract/Conditions.h"

using namespace clang;

namespace awaitlens {

static bool hasValueOf(Emitter &Out, const Stmt *Code, Role Wanted) {
  return anyNode(Code, [&](const Stmt &Node) {
    return isa<Expr>(Node) &&
           Out.Unit.Models.plays(cast<Expr>(Node).getType(), Wanted);
  });
}

void noteUntestedError(Emitter &Out, const CoroutineSuspendExpr &Await) {
  if (hasValueOf(Out, Await.getOperand(), Role::ReturnsErrors))
    Out.emit(Op::Failed);
}

/// Failed or Survived, or nothing if the test has only ruled out another error.
static std::optional<Op> outcomeOf(Emitter &Out, const Expr &Test, bool Holds) {
  if (const auto *Rewritten = dyn_cast<CXXRewrittenBinaryOperator>(&Test)) {
    auto [Core, Agrees] = withoutNegations(Rewritten->getSemanticForm());
    return outcomeOf(Out, *Core, Holds == Agrees);
  }
  if (const auto *Call = dyn_cast<CXXMemberCallExpr>(&Test);
      Call && isa_and_nonnull<CXXConversionDecl>(Call->getMethodDecl()) &&
      Out.Unit.Models.plays(Call->getObjectType(), Role::BorrowsNothing))
    return Holds ? Op::Failed : Op::Survived;
  const auto *Comparison = dyn_cast<CXXOperatorCallExpr>(&Test);
  if (!Comparison || !llvm::is_contained({OO_EqualEqual, OO_ExclaimEqual},
                                         Comparison->getOperator()))
    return Op::Survived;
  bool IsEqual = Holds == (Comparison->getOperator() == OO_EqualEqual);
  if (anyNode(Comparison, [&](const Stmt &Node) {
        const auto *Named = dyn_cast<DeclRefExpr>(&Node);
        return Named &&
               Out.Unit.Models.plays(Named->getDecl(), Role::MeansCancelled);
      }))
    return IsEqual ? Op::Failed : Op::Survived;
  return IsEqual ? std::optional(Op::Survived) : std::nullopt;
}

void noteOutcome(Emitter &Out, const Expr *Condition, bool Holds) {
  if (!Condition || !Out.Body.is(flow::Function::Coroutine))
    return;
  for (auto [Part, Is] : impliedBy(Condition, Holds)) {
    // Of the classes that borrow nothing, only an error code is a condition.
    if (!hasValueOf(Out, Part, Role::BorrowsNothing))
      continue;
    // It is not known which side has decided.
    if (const auto *Both = dyn_cast<BinaryOperator>(Part);
        Both && Both->isLogicalOp())
      continue;
    if (std::optional<Op> Known = outcomeOf(Out, *Part, Is))
      Out.emit(*Known);
  }
}

} // namespace awaitlens
