// A call that a library model describes.
#include "Extract/Lowering.h"

using namespace clang;

namespace awaitlens {

static bool applies(const FunctionModel &Model, Effect Kind,
                    const CallSite &Call, int Index) {
  int Position = Index - Call.HasObject;
  return llvm::any_of(Model.Effects, [&](const ArgumentEffect &Each) {
    return Each.Kind == Kind &&
           (Each.Argument == Position ||
            (Each.Argument == ArgumentEffect::All && Position >= 0));
  });
}

Value Lowering::callModel(const CallSite &Call, const FunctionModel &Model) {
  Value Result =
      Model.Effects.empty() ? callBySignature(Call) : applyEffects(Call, Model);
  if (has(&Model, FunctionTrait::Drains))
    emit(Op::Drain, {Call.HasObject ? Call.object().Address : 0});
  return Result;
}

Value Lowering::applyEffects(const CallSite &Call, const FunctionModel &Model) {
  // For each operand: what it holds, or the task that calling it gives.
  SmallVector<std::pair<Value, bool>> Values;
  for (auto [Index, Given] : llvm::enumerate(Call.Operands)) {
    std::optional<Value> Task;
    if (applies(Model, Effect::Calls, Call, Index))
      Task = invoke(Given, {});
    if (Task)
      Task = emit(Op::Except, {*Task, Given.Address});
    else if (applies(Model, Effect::Drops, Call, Index))
      Task = invokeCopy(Given);
    Values.emplace_back(Task ? *Task : contents(Given), Task.has_value());
  }
  consume(Call);

  SmallVector<Value> Kept;
  for (auto [Index, Given, Found] : llvm::enumerate(Call.Operands, Values)) {
    auto Does = [&](Effect Kind) { return applies(Model, Kind, Call, Index); };
    auto [Held, WasCalled] = Found;
    if (Does(Effect::Posts))
      apply(Op::HandOff, Held);
    if (Does(Effect::Stores) && Call.HasObject)
      emit(Op::Insert,
           {Call.object().Address,
            unite({Held, codeOf(Given, /*OnlyCoroutines=*/false)})});
    if (Does(Effect::Waits))
      emit(Op::Block, {passed(Given)});
    if (Does(Effect::Finishes))
      emit(Op::Finish, {passed(Given)});
    if (Does(Effect::Borrows))
      Kept.push_back(Given.IsReference ? Given.Address : Held);
    if (Does(Effect::Joins))
      apply(Op::Join, Held);
    else if (Does(Effect::Detaches) && Given.IsReference && !Held && !WasCalled)
      // What was stored in a thread: a job, which any suspension may outlast.
      apply(Op::Detach, apply(Op::Load, Given.Address), Loan::Queued);
    else if (Does(Effect::Detaches))
      Kept.push_back(detach(Call, Given, Held));
    else if (WasCalled || Does(Effect::Returns))
      Kept.push_back(Held);
  }
  if (!givesTask(Call))
    return unite(Kept);
  bool IsEager = Kinds.Tasks.find(Call.Result)->Start == StartKind::Eager;
  return apply(Op::Lend, unite(Kept), IsEager ? Loan::Running : 0,
               Unit.Names.intern(qualifiedName(*Call.Callee)));
}

/// Gives the task back if the call has a result to wait for it with.
Value Lowering::detach(const CallSite &Call, const Operand &Given, Value Task) {
  if (Kinds.holdsTasks(Call.Result) || givesAwaitable(Call))
    return Task;
  // A completion handler may tell the caller that the task is done.
  bool HasHandler = any_of(Call.arguments(), [&](const Operand &Each) {
    const CXXRecordDecl *Class = classOf(Each.Type);
    return &Each != &Given && Class && Class->isLambda() &&
           Class->capture_size() > 0;
  });
  if (Task)
    emit(Op::Detach, {Task, localLoop(Call.Operands.front())},
         HasHandler ? Doubt::MayHaveRun : 0);
  return 0;
}

/// The address of a local event loop, which runs only when it is told to.
Value Lowering::localLoop(const Operand &Executor) {
  const CXXRecordDecl *Class = classOf(Executor.Type);
  const FunctionDecl *Run = Class ? findMethod(*Class, "run") : nullptr;
  bool IsLoop = Run && has(Unit.Models.find(*Run), FunctionTrait::Drains);
  return IsLoop && Body.Events[Executor.Address].Kind == Op::Address
             ? Executor.Address
             : 0;
}

/// Gives nothing for an operand that cannot be called. One whose syntax names a
/// member function is that member's object.
std::optional<Value> Lowering::invoke(const Operand &Callable,
                                      ArrayRef<Operand> Arguments) {
  SmallVector<const FunctionDecl *> Targets =
      Unit.callOperatorsOf(Callable.Type);
  const auto *Named = dyn_cast_or_null<FunctionDecl>(namedBy(*Callable.Syntax));
  if (Named)
    Targets = {Named};
  if (Targets.empty())
    return std::nullopt;
  SmallVector<Value> Results;
  for (const FunctionDecl *Target : Targets) {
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
            std::exchange(Call.Operands.back().Address, 0) ? contents(Given)
                                                           : Given.Scalar;
    }
    if (!Named && Kinds.isErased(Callable.Type))
      Results.push_back(callIndirect(Call));
    else if (Unit.knowledgeOf(*Target) != Knowledge::Signature)
      Results.push_back(callBody(Call, 0));
    else if (givesTask(Call))
      Results.push_back(assumeTask(Call, Doubt::UnknownCode));
  }
  return unite(Results);
}

/// Lets a value that hides a closure still say which code it runs.
Value Lowering::codeOf(const Operand &Callable, bool OnlyCoroutines) {
  const CXXRecordDecl *Class = classOf(Callable.Type);
  SmallVector<Value> Found;
  if (Class && Class->isLambda())
    for (const FunctionDecl *Each : Unit.callOperatorsOf(Callable.Type))
      if (Unit.knowledgeOf(*Each) == Knowledge::Body &&
          (!OnlyCoroutines || coroutineBody(*Unit.definitionOf(*Each))))
        Found.push_back(emit(Op::Code, {}, 0, Unit.keyOf(*Each)));
  return unite(Found);
}

/// What a closure will change when it is called as a callback.
Value Lowering::deferredChanges(const Operand &Callback) {
  const CXXRecordDecl *Class = classOf(Callback.Type);
  SmallVector<Value> Changes;
  if (Class && Class->isLambda())
    for (const FunctionDecl *Each : Unit.callOperatorsOf(Callback.Type))
      if (!coroutineBody(*Each) && Unit.knowledgeOf(*Each) == Knowledge::Body)
        Changes.push_back(Graph.emit({.Kind = Op::Call,
                                      .Is = flow::Event::Deferred,
                                      .Where = here(),
                                      .Label = Unit.keyOf(*Each),
                                      .Inputs = {Callback.Address, 0}}));
  return unite(Changes);
}

/// Calls a copy of the callable, which ends as soon as the call returns.
std::optional<Value> Lowering::invokeCopy(const Operand &Callable) {
  if (Unit.callOperatorsOf(Callable.Type).empty())
    return std::nullopt;
  flow::LocalId Id = addLocal(Unit.Words.text(*Callable.Syntax),
                              flow::Local::Hidden, Callable.Type);
  onLocal(Op::Begin, Id);
  Operand Copy = Callable;
  Copy.Address = onLocal(Op::Address, Id);
  store(Copy.Address, contents(Callable), Callable.Type);
  Value Task = invoke(Copy, {}).value_or(0);
  // Only a loan that something holds learns of its target's end.
  Value Holder = onLocal(Op::Address, addLocal("", flow::Local::Hidden, {}));
  emit(Op::Store, {Holder, Task});
  onLocal(Op::End, Id);
  Task = apply(Op::Load, Holder);
  emit(Op::Store, {Holder, 0});
  return Task;
}

} // namespace awaitlens
