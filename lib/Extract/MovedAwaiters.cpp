#include "Extract/MovedAwaiters.h"

using namespace clang;

namespace awaitlens {

/// The closure, if it has `this` and resumes a coroutine.
static const LambdaExpr *resumerIn(Emitter &Out,
                                   const FunctionDecl *Constructor) {
  const LambdaExpr *Found = nullptr;
  bool Has = anyNodeIn(Constructor, [&](const Stmt &Node) {
    Found = dyn_cast<LambdaExpr>(&Node);
    return Found &&
           any_of(Found->captures(),
                  [](const LambdaCapture &Each) {
                    return Each.getCaptureKind() == LCK_This;
                  }) &&
           Out.Unit.Manners.findCall(Found->getCallOperator(),
                                     Protocols::Surety::Maybe, resumesHandle);
  });
  return Has ? Found : nullptr;
}

void noteMovedAwaiter(Emitter &Out, const FunctionDecl *Special) {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Special);
  const auto *Made = dyn_cast_or_null<CXXConstructorDecl>(Special);
  // A returned local is usually made in place.
  if (!Method || Out.Around.InReturn ||
      !(Made ? Made->isCopyOrMoveConstructor()
             : Method->isCopyAssignmentOperator() ||
                   Method->isMoveAssignmentOperator()))
    return;
  const CXXRecordDecl &Class = *Method->getParent();
  if (isLibrary(Class) || !findMethod(Class, "await_suspend"))
    return;
  // A closure, or any member that it calls, may set the callback again.
  const FunctionDecl *Defined = Out.Unit.definitionOf(*Method);
  if (!Method->isDefaulted() &&
      (!Defined || anyNodeIn(Defined, [&](const Stmt &Node) {
        const auto *Call = dyn_cast<CallExpr>(&Node);
        return isa<LambdaExpr>(Node) ||
               (Call && !(Call->getDirectCallee() &&
                          isInStd(*Call->getDirectCallee())));
      })))
    return;
  for (const CXXConstructorDecl *Each : Class.ctors())
    if (const LambdaExpr *Resumer =
            Each->isUsed() && !Each->isCopyOrMoveConstructor()
                ? resumerIn(Out, Out.Unit.definitionOf(*Each))
                : nullptr)
      Out.Body.Habits.push_back({flow::Habit::Kind::MovesAway,
                                 Out.Unit.Names.intern(qualifiedName(Class)),
                                 Out.Unit.site(Resumer->getBeginLoc()),
                                 Out.here()});
}

void noteStoredAwaiter(Emitter &Out, const Operand &Stored) {
  if (const CXXRecordDecl *Class = classOf(Stored.Type))
    for (const CXXConstructorDecl *Each : Class->ctors())
      if (Stored.IsRvalue && Each->isMoveConstructor())
        noteMovedAwaiter(Out, Each);
}

} // namespace awaitlens
