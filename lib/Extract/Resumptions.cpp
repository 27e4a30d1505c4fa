#include "Extract/Resumptions.h"

using namespace clang;

namespace awaitlens {
namespace {

class ResumptionWalk {
public:
  explicit ResumptionWalk(const ValueDecl &Handle) : Handle(Handle) {}

  /// Gives a resumption after which control surely leaves by the end of Node.
  const CallExpr *walk(const Stmt *Node) {
    if (const auto *If = dyn_cast_or_null<IfStmt>(Node))
      return either(walk(If->getThen()), walk(If->getElse()));
    if (const auto *Try = dyn_cast_or_null<CXXTryStmt>(Node)) {
      const CallExpr *Found = walk(Try->getTryBlock());
      for (unsigned Index = 0; Index < Try->getNumHandlers(); ++Index)
        Found = either(Found, walk(Try->getHandler(Index)->getHandlerBlock()));
      return Found;
    }
    const auto *Block = dyn_cast_or_null<CompoundStmt>(Node);
    if (!Block)
      return asResumption(Node);
    const CallExpr *Earlier = nullptr;
    for (const Stmt *Each : Block->body()) {
      if (Earlier && asResumption(Each) && !Second)
        std::tie(First, Second) = std::pair(Earlier, asResumption(Each));
      // A later test may well ask whether it has been resumed.
      Earlier = either(mayLeave(Each) ? nullptr : Earlier, walk(Each));
    }
    return Earlier;
  }

  const CallExpr *First = nullptr, *Second = nullptr;

private:
  static const CallExpr *either(const CallExpr *One, const CallExpr *Other) {
    return One ? One : Other;
  }

  static bool mayLeave(const Stmt *Root) {
    return anyNode(Root, [](const Stmt &Node) {
      const auto *Call = dyn_cast<CallExpr>(&Node);
      return isa<ReturnStmt, GotoStmt, CXXThrowExpr>(Node) ||
             (Call && Call->getDirectCallee() &&
              Call->getDirectCallee()->isNoReturn());
    });
  }

  const CallExpr *asResumption(const Stmt *Node) const {
    const auto *Value = dyn_cast_or_null<Expr>(Node);
    const auto *Call = Value ? dyn_cast<CallExpr>(coreOf(Value)) : nullptr;
    const Expr *Resumed = Call ? handleOf(*Call, "resume") : nullptr;
    return Resumed && namedBy(*Resumed) == &Handle ? Call : nullptr;
  }

  const ValueDecl &Handle;
};

} // namespace

std::vector<flow::Habit> findSecondResumptions(const FunctionDecl &Suspend,
                                               UnitIndex &Unit) {
  std::vector<flow::Habit> Found;
  const auto *Awaiter = dyn_cast<CXXRecordDecl>(Suspend.getDeclContext());
  if (!Awaiter || Suspend.getNumParams() != 1)
    return Found;
  anyNode(Suspend.getBody(), [&](const Stmt &Node) {
    const auto *Lambda = dyn_cast<LambdaExpr>(&Node);
    if (!Lambda)
      return false;
    for (const LambdaCapture &Each : Lambda->captures()) {
      const auto *Captured = Each.capturesVariable()
                                 ? dyn_cast<VarDecl>(Each.getCapturedVar())
                                 : nullptr;
      if (!Captured || (Captured != Suspend.getParamDecl(0) &&
                        !(Captured->isInitCapture() &&
                          anyNode(Captured->getInit(), [&](const Stmt &Part) {
                            const auto *Named = dyn_cast<DeclRefExpr>(&Part);
                            return Named &&
                                   Named->getDecl() == Suspend.getParamDecl(0);
                          }))))
        continue;
      ResumptionWalk Walk(*Captured);
      Walk.walk(Lambda->getBody());
      if (Walk.Second)
        Found.push_back({flow::Habit::Kind::ResumesTwice,
                         Unit.Names.intern(qualifiedName(*Awaiter)),
                         Unit.site(Walk.Second->getExprLoc()),
                         Unit.site(Walk.First->getExprLoc())});
    }
    return false;
  });
  return Found;
}

} // namespace awaitlens
