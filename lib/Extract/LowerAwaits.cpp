// A coroutine's body, its awaits and its returns.
#include "Extract/Lowering.h"

using namespace clang;

namespace awaitlens {
namespace {

const FunctionDecl *calleeOf(const Expr *Node) {
  const auto *Call = dyn_cast<CallExpr>(coreOf(Node));
  return Call ? Call->getDirectCallee() : nullptr;
}

/// The T of a Task<T>, if it has one.
QualType valueTypeOf(QualType Task) {
  const CXXRecordDecl *Class = classOf(Task);
  SmallVector<QualType> Arguments;
  if (Class)
    Arguments = typeArgumentsOf(*Class);
  return Arguments.empty() ? QualType() : Arguments.front();
}

/// Whether a lazy coroutine's first awaiter hands it to an executor.
bool postsItself(const CoroutineSuspendExpr &Initial) {
  const FunctionDecl *Suspend = calleeOf(Initial.getSuspendExpr());
  const FunctionDecl *Defined = Suspend ? Suspend->getDefinition() : nullptr;
  return Defined && Defined->getNumParams() == 1 &&
         Defined->getParamDecl(0)->isReferenced();
}

} // namespace

void Lowering::coroutine(const CoroutineBodyStmt &Coroutine) {
  Here = Coroutine.getBody()->getBeginLoc();
  {
    llvm::SaveAndRestore Implicit(InDefault, true);
    fullExpression(Here, [&] {
      discard(*llvm::cast<Expr>(Coroutine.getInitSuspendStmt()));
    });
  }
  const CoroutineSuspendExpr &Initial = *Source.Awaits.front();
  Body.Suspensions.front().Kind = StateKind::Initial;
  if (!Body.Suspensions.front().Never) {
    const FunctionDecl *Ready = calleeOf(Initial.getReadyExpr());
    if (!Ready || !constantResult(*Ready))
      Body.Is |= flow::Function::UnknownStart;
    if (postsItself(Initial))
      Body.Is |= flow::Function::PostsItself;
  }

  // An exception that nothing catches goes to unhandled_exception.
  Graph.pushHandler(Returning.Label);
  statement(Coroutine.getBody());
  Graph.setScope(Returning.Scope);
  Graph.enter(Returning.Label);

  Here = ScopeEnd;
  llvm::SaveAndRestore Implicit(InDefault, true);
  fullExpression(Here, [&] {
    discard(*llvm::cast<Expr>(Coroutine.getFinalSuspendStmt()));
  });
  Body.Suspensions.back().Kind = StateKind::Final;
}

Value Lowering::await(const CoroutineSuspendExpr &Await, Value Into) {
  Value Awaiter = 0;
  {
    llvm::SaveAndRestore Inside(Awaiting, &Await);
    Awaiter = value(*Await.getCommonExpr());
    if (!adaptedOperand(*coreOf(Await.getCommonExpr())))
      waitOn({Await.getOperand(), Await.getOperand()->getType(), Awaiter});
  }
  if (const flow::Event &Made = Body.Events[Awaiter];
      Made.Kind == Op::Address && Source.Locals[Made.Subject].Expression)
    Source.Locals[Made.Subject].IsAwaiter = true;

  Value Frames =
      Graph.emitSuspension({.Kind = Op::Suspend,
                            .Where = here(),
                            .Subject = unsigned(Body.Suspensions.size()),
                            .Inputs = {Awaiter}});
  Body.Suspensions.push_back(
      {isa<CoyieldExpr>(Await) ? StateKind::Yield : StateKind::Await, Frames,
       ExpressionStart, neverSuspends(Await), Graph.inScope()});
  Source.Awaits.push_back(&Await);
  // await_resume needs the awaiter, whatever else is known of it.
  apply(Op::Union, Awaiter);

  QualType Awaited = Await.getOperand()->getType();
  if (isa<CoawaitExpr>(Await) && Kinds.isTask(Awaited)) {
    if (mayThrow(calleeOf(Await.getResumeExpr())))
      Graph.emitThrowing({.Where = here()});
    return resultOfTask(Await, Frames, Into);
  }
  Opaques[Await.getOpaqueValue()] = Awaiter;
  llvm::SaveAndRestore Resumes(InResume, true);
  llvm::SaveAndRestore Implicit(InDefault, true);
  return lower(*Await.getResumeExpr(), Into);
}

Value Lowering::resultOfTask(const CoroutineSuspendExpr &Await, Value Frames,
                             Value Into) {
  QualType Declared = valueTypeOf(Await.getOperand()->getType());
  if (Await.isGLValue())
    return !Declared.isNull() && Declared->isReferenceType()
               ? apply(Op::Load, Frames)
               : Frames;
  Value Result = load(Frames, Await.getType());
  if (Into) {
    llvm::SaveAndRestore Resumes(InResume, true);
    store(Into, Result, Await.getType());
    adopt(Into, Await.getType());
  }
  return Result;
}

void Lowering::coreturn(const CoreturnStmt &Return) {
  const auto *Call =
      dyn_cast<CallExpr>(Return.getPromiseCall()->IgnoreImplicit());
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  if (!Callee || !isNamed(*Callee, {"return_value"}) || !Call->getNumArgs())
    evaluate(Return.getOperand());
  else
    fullExpression(Return.getEndLoc(), [&] {
      Operand Given = operand(*Call->getArg(0));
      QualType Kept = Callee->getParamDecl(0)->getType().getNonReferenceType();
      QualType Declared = valueTypeOf(Definition.getReturnType());
      if (!Declared.isNull() &&
          (Callee->getPrimaryTemplate() || Declared->isReferenceType()))
        Kept = Declared;
      use(Given.Address);
      store(onLocal(Op::Address, flow::Function::Result),
            borrowedBy(Kept, Given), Kept);
      // A named local is an rvalue here, but a view of it takes nothing.
      if (Given.IsRvalue &&
          Kinds.borrowing(Kept, Given.Type) != Borrowing::Owned)
        apply(Op::Move, Given.Address);
    });
  if (Unvisited)
    Graph.emit(*Unvisited);
  Graph.jumpTo(Returning, Unit.site(Return.getKeywordLoc()));
}

/// await_transform or operator co_await: the awaiter stands for its operand.
Value Lowering::adaptAwaitable(const CallSite &Call) {
  const Operand &Awaited =
      Call.Operands[Call.arguments().empty() ? 0 : Call.HasObject];
  waitOn(Awaited);
  bool IsInferred = !Kinds.holdsTasks(Awaited.Type) &&
                    Unit.knowledgeOf(*Call.Callee) == Knowledge::Body;
  if (Call.Result->isReferenceType())
    return IsInferred ? callBody(Call, Awaited.Address) : Awaited.Address;
  if (!Awaited.IsReference) {
    Value Held = IsInferred ? callBody(Call, 0) : contents(Awaited);
    apply(Op::Move, Awaited.Address);
    return Held;
  }
  if (!IsInferred)
    return unite(Awaited.Address, Loan::Operand);
  return emit(Op::Except, {callBody(Call, 0), Awaited.Address}, Loan::Operand);
}

/// A parent may join a child through a latch, an event or a channel.
void Lowering::noteSignals(const CallSite &Call) {
  bool StartsTask = any_of(Call.arguments(), [&](const Operand &Each) {
    return Kinds.holdsTasks(Each.Type);
  });
  for (const Operand &Each : Call.Operands) {
    if (!Each.IsReference || !Kinds.isSignal(Each.Type))
      continue;
    waitOn(Each);
    const CXXRecordDecl &Class = *classOf(Each.Type);
    // An awaited send wakes its receiver; an awaited sleep wakes nobody.
    bool MayWake = Awaiting ? !typeArgumentsOf(Class).empty() ||
                                  Unit.Models.is(Class, TypeTrait::Signal)
                            : !Call.Callee || Unit.knowledgeOf(*Call.Callee) !=
                                                  Knowledge::Body;
    if (MayWake && !StartsTask)
      apply(Op::Use, Each.Address, Loan::Signals);
  }
}

void Lowering::waitOn(const Operand &Signal) {
  if (!Awaiting || !Signal.Syntax || !Kinds.isSignal(Signal.Type))
    return;
  const CXXRecordDecl &Class = *classOf(Signal.Type);
  if (findMethod(Class, "unlock") || findMethod(Class, "release"))
    Body.Is |= flow::Function::TakesAsyncMutex;
  // A child that shares the signal's owner has no loan on it.
  if (anyNode(Signal.Syntax,
              [&](const Stmt &Node) {
                const auto *Named = dyn_cast<DeclRefExpr>(&Node);
                return Named && Kinds.isSharedPointer(Named->getType());
              }) &&
      coreOf(Signal.Syntax)->isGLValue())
    emit(Op::Wait);
  else
    apply(Op::Wait, Signal.Address, Loan::Signals);
}

} // namespace awaitlens
