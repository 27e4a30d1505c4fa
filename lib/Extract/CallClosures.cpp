// A closure that is handed to other code, which calls it.
#include "Extract/Calls.h"

using namespace clang;

namespace awaitlens {

/// What a parameter holds that is a copy of the object, or a view of it.
static Value valueOf(Emitter &Out, const Operand &Given, QualType Parameter) {
  return Out.Kinds.isView(Parameter) && !Out.Kinds.holdsPointers(Given.Type)
             ? borrowedBy(Out, Parameter, Given)
             : Out.contents(Given);
}

/// Gives nothing for an operand that cannot be called. One whose syntax names a
/// member function is that member's object.
std::optional<Value> invokeCallable(Emitter &Out, const Operand &Callable,
                                    ArrayRef<Operand> Arguments) {
  if (Out.Unit.Models.plays(Callable.Type, Role::CallsThrough) &&
      !typeArgumentsOf(*classOf(Callable.Type)).empty())
    return invokeCallable(
        Out,
        {Callable.Syntax,
         typeArgumentsOf(*classOf(Callable.Type)).front().getNonReferenceType(),
         Out.contents(Callable), 0, /*IsReference=*/true},
        Arguments);
  SmallVector<const FunctionDecl *> Targets =
      Out.Unit.callOperatorsOf(Callable.Type);
  const auto *Named = dyn_cast_or_null<FunctionDecl>(namedBy(*Callable.Syntax));
  if (Named)
    Targets = {Named};
  if (Targets.empty())
    return std::nullopt;
  SmallVector<Value> Results;
  // Only one of them is called.
  flow::EventId Fork = Out.Graph.emit({}), Join = Out.Graph.label();
  for (const FunctionDecl *Target : Targets) {
    Out.Graph.stop();
    Out.Graph.enter(Fork);
    CallSite Call{.Callee = Target,
                  .Result = Target->getReturnType(),
                  .Syntax = Callable.Syntax};
    const auto *Method = dyn_cast<CXXMethodDecl>(Target);
    bool HasSelf = !Named || (Method && Method->isInstance());
    Call.HasObject =
        HasSelf && !Target->hasCXXExplicitFunctionObjectParameter();
    Call.IsVirtual = Named && Method && Method->isVirtual();
    if (HasSelf) {
      Call.Operands.push_back(Callable);
      Call.Operands.back().IsRvalue = false;
      Call.Operands.back().IsReference =
          Call.HasObject ||
          Target->getParamDecl(0)->getType()->isReferenceType();
    }
    for (auto [Parameter, Given] :
         llvm::zip(Target->parameters().drop_front(HasSelf && !Call.HasObject),
                   Arguments)) {
      Call.Operands.push_back(Given);
      Call.Operands.back().IsReference =
          Parameter->getType()->isReferenceType();
      if (!Call.Operands.back().IsReference)
        Call.Operands.back().Scalar =
            std::exchange(Call.Operands.back().Address, 0)
                ? valueOf(Out, Given, Parameter->getType())
                : Given.Scalar;
    }
    if (!Named && Out.Kinds.isErased(Callable.Type))
      Results.push_back(callIndirect(Out, Call));
    else if (Out.Unit.knowledgeOf(*Target) != Knowledge::Signature)
      Results.push_back(callBody(Out, Call, 0));
    else if (givesTask(Out, Call))
      Results.push_back(
          lend(Out, Call, borrowedByTask(Out, Call, Doubt::UnknownCode)));
    Out.Graph.branchTo(Join);
  }
  Out.Graph.stop();
  Out.Graph.enter(Join);
  return Out.unite(Results);
}

void callLambdas(Emitter &Out, const CallSite &Call) {
  if (Call.Operands.empty())
    return;
  const Operand &Range = Call.Operands.front();
  bool Iterates = !Call.HasObject && isInStd(*Call.Callee) &&
                  !Out.Kinds.isOwner(Call.Result) &&
                  Out.Kinds.isIterator(Range.Type);
  if (!Iterates && !Out.Unit.Models.plays(Call.Callee, Role::CallsInline))
    return;
  for (const Operand &Each : Call.Operands) {
    if (!classOf(Each.Type) || !classOf(Each.Type)->isLambda())
      continue;
    SmallVector<const FunctionDecl *> Targets =
        Out.Unit.callOperatorsOf(Each.Type);
    // Only an algorithm on iterators shows what becomes of a task.
    if (!Iterates && any_of(Targets, [&](const FunctionDecl *Target) {
          return Out.Kinds.isAwaitable(Target->getReturnType());
        }))
      continue;
    Operand Element = Range;
    Element.Address = Out.Kinds.isOwner(Range.Type)
                          ? elementOf(Out, Range)
                          : Out.apply(Op::Element, Out.contents(Range));
    Element.IsReference = true;
    Value Task = invokeCallable(Out, Each, Element).value_or(0);
    // One that keeps the results gives an iterator to them.
    if (!Out.Kinds.isIterator(Call.Result))
      for (const FunctionDecl *Target : Targets)
        discardTask(Out, Task, Target->getReturnType());
  }
}

bool runsUnawaited(Emitter &Out, const Operand &Callable) {
  return all_of(
      Out.Unit.callOperatorsOf(Callable.Type), [&](const FunctionDecl *Each) {
        QualType Result = Each->getReturnType();
        return !Out.Kinds.isTask(Result) || Out.Kinds.letsTasksRun(Result);
      });
}

/// Whether a lambda's call is a task, or may start one that borrows a capture,
/// as may a lambda that it has captured.
static bool leavesTask(Emitter &Out, const FunctionDecl &Operator) {
  const FunctionDecl &Defined = *Out.Unit.definitionOf(Operator);
  return Out.Kinds.isTask(Operator.getReturnType()) || coroutineBody(Defined) ||
         Out.Kinds.makesTask(Defined.getBody()) ||
         any_of(cast<CXXMethodDecl>(Operator).getParent()->fields(),
                [&](const FieldDecl *Capture) {
                  QualType Inner = Capture->getType();
                  return !Inner->isReferenceType() &&
                         consistsOfLambdas(Inner) &&
                         any_of(Out.Unit.callOperatorsOf(Inner),
                                [&](const FunctionDecl *Each) {
                                  return Out.Unit.knowledgeOf(*Each) ==
                                             Knowledge::Body &&
                                         leavesTask(Out, *Each);
                                });
                });
}

/// Lets a value that hides a closure still say which code it runs.
Value codeOf(Emitter &Out, const Operand &Callable, bool OnlyTasks) {
  const CXXRecordDecl *Class = classOf(Callable.Type);
  SmallVector<Value> Found;
  if (Class && Class->isLambda())
    for (const FunctionDecl *Each : Out.Unit.callOperatorsOf(Callable.Type))
      if (Out.Unit.knowledgeOf(*Each) == Knowledge::Body &&
          (!OnlyTasks || leavesTask(Out, *Each)))
        Found.push_back(Out.emit(Op::Code, {}, {}, Out.Unit.keyOf(*Each)));
  return Out.unite(Found);
}

void keepUserData(Emitter &Out, const CallSite &Call) {
  auto Resumes = [&](const Operand &Each) {
    return Each.Syntax &&
           Out.Unit.Manners.findCall(functionNamedBy(*Each.Syntax),
                                     Protocols::Surety::Maybe, resumesHandle);
  };
  if (Out.Body.is(flow::Function::AwaitSuspend) &&
      Out.Unit.knowledgeOf(*Call.Callee) != Knowledge::Body &&
      any_of(Call.arguments(), Resumes))
    for (const Operand &Each : Call.arguments())
      if (Each.Type->isVoidPointerType())
        Out.apply(Op::DetachJob, Out.contents(Each));
}

/// What a closure will change when it is called as a callback.
Value deferredChanges(Emitter &Out, const Operand &Callback) {
  const CXXRecordDecl *Class = classOf(Callback.Type);
  SmallVector<Value> Changes;
  if (Class && Class->isLambda())
    for (const FunctionDecl *Each : Out.Unit.callOperatorsOf(Callback.Type))
      if (!coroutineBody(*Each) &&
          Out.Unit.knowledgeOf(*Each) == Knowledge::Body)
        Changes.push_back(Out.Graph.emit({.Kind = Op::Defer,
                                          .Where = Out.here(),
                                          .Label = Out.Unit.keyOf(*Each),
                                          .Inputs = {Callback.Address}}));
  return Out.unite(Changes);
}

} // namespace awaitlens
