// Evaluates a call, and decides what is known of its callee.
#include "Extract/Lowering.h"

#include "clang/AST/Attr.h"

using namespace clang;

namespace awaitlens {

using flow::Event;

/// Whether nothing in the body can throw, although it does not promise that.
static bool onlyRepacks(const FunctionDecl *Definition) {
  return Definition && !anyNode(Definition->getBody(), [](const Stmt &Node) {
           if (const auto *Call = dyn_cast<CallExpr>(&Node))
             return mayThrow(Call->getDirectCallee());
           if (const auto *Made = dyn_cast<CXXConstructExpr>(&Node))
             return !Made->getConstructor()->isTrivial() &&
                    !Made->getConstructor()->isMoveConstructor() &&
                    mayThrow(Made->getConstructor());
           return isa<CXXThrowExpr, CXXNewExpr, CoroutineBodyStmt>(Node);
         });
}

bool CallSite::isNamed(std::initializer_list<StringRef> Names) const {
  return Callee && awaitlens::isNamed(*Callee, Names);
}

Operand Lowering::operand(const Expr &Node) {
  Operand Made{&Node, Node.getType()};
  Made.IsReference = Node.isGLValue();
  Made.IsRvalue = !Node.isLValue();
  if (Node.isGLValue()) {
    Made.Address = value(Node);
  } else if (Node.getType()->isRecordType()) {
    Made.Address = temporary(Node);
    Source.Locals[Body.Events[Made.Address].Subject].IsArgument = true;
  } else {
    Made.Scalar = value(Node);
  }
  return Made;
}

/// Its type is the most derived that is known, unless only a base is an owner.
Operand Lowering::objectOperand(const Expr &Node) {
  auto Pointee = [](QualType Type) {
    return Type->isPointerType() ? Type->getPointeeType() : Type;
  };
  QualType Type = Pointee(Node.IgnoreImpCasts()->getType());
  if (!classOf(Type) ||
      (!Kinds.isOwner(Type) && Kinds.isOwner(Pointee(Node.getType()))))
    Type = Pointee(Node.getType());
  return {&Node, Type, value(Node), 0, /*IsReference=*/true, Node.isXValue()};
}

Value Lowering::contents(const Operand &Given) {
  return Given.Address && Kinds.holdsPointers(Given.Type)
             ? apply(Op::Load, Given.Address)
             : Given.Scalar;
}

Value Lowering::passed(const Operand &Given) {
  if (Given.IsReference)
    return Given.Address;
  Value Held = contents(Given);
  // A written constructor makes the frame's copy point into itself.
  const CXXRecordDecl *Class = classOf(Given.Type);
  bool IsReseated =
      Held && Class && any_of(Class->ctors(), [](const auto *Each) {
        return Each->isCopyOrMoveConstructor() && Each->isUserProvided();
      });
  return IsReseated ? emit(Op::Except, {Held, Given.Address}) : Held;
}

CallSite Lowering::evaluateCall(const CallExpr &Node) {
  CallSite Call{.Callee = Node.getDirectCallee(), .Syntax = &Node};
  Call.Result = Node.isGLValue()
                    ? Unit.Context.getLValueReferenceType(Node.getType())
                    : Node.getType();
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Call.Callee);
  const auto *Member = dyn_cast<MemberExpr>(Node.getCallee()->IgnoreParens());
  const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&Node);
  ArrayRef<const Expr *> Arguments(Node.getArgs(), Node.getNumArgs());
  const Expr *Object = nullptr;
  if (const auto *OnObject = dyn_cast<CXXMemberCallExpr>(&Node))
    Object = OnObject->getImplicitObjectArgument();
  else if (Operator && Method && !Method->isExplicitObjectMemberFunction())
    Object = Arguments.consume_front();
  else if (!Call.Callee)
    use(value(*Node.getCallee()));
  Call.HasObject = Object != nullptr;
  Call.IsVirtual = Method && Object && Method->isVirtual() &&
                   !(Member && Member->hasQualifier()) &&
                   !Method->hasAttr<FinalAttr>();

  if (Object && Operator && Operator->isAssignmentOp()) {
    Operand Assigned = operand(*Arguments.front());
    bool IsPlain = Method->isTrivial() || isHandle(Object->getType());
    llvm::SaveAndRestore Writes(Written,
                                IsPlain ? assignedRoot(Object) : nullptr);
    Call.Operands = {objectOperand(*Object), Assigned};
    if (IsPlain)
      overwrite(*Object, *Assigned.Syntax, Call.object().Address);
    return Call;
  }
  if (Object)
    Call.Operands.push_back(objectOperand(*Object));
  for (const Expr *Each : Arguments)
    Call.Operands.push_back(operand(*Each));
  return Call;
}

Value Lowering::call(const CallExpr &Node, Value Into) {
  if (Node.isUnevaluatedBuiltinCall(Unit.Context))
    return 0;
  CallSite Call = evaluateCall(Node);
  deferCallback(Call);
  if (mayThrow(Call.Callee) && !(Call.Callee && adaptedOperand(Node) &&
                                 onlyRepacks(Unit.definitionOf(*Call.Callee))))
    Graph.emitThrowing({.Where = here()});
  Value Result = resolveCall(Call);
  if (Call.Callee && Call.Callee->isNoReturn())
    Graph.stop();
  if (Into) {
    store(Into, Result, Call.Result);
    if (!makesSoleOwner(Node))
      adopt(Into, Call.Result);
    if (Call.isNamed({"make_unique", "make_optional"}))
      lockInside(Into, Call.Result, Call.arguments());
  }
  return Result;
}

void Lowering::construct(const CXXConstructExpr &Node, Value Into) {
  InheritedConstructor Inherited =
      Node.getConstructor()->getInheritedConstructor();
  const CXXConstructorDecl &Constructor =
      Inherited ? *Inherited.getConstructor() : *Node.getConstructor();
  QualType Type = Node.getType();
  CallSite Call{&Constructor,
                {{nullptr, Type, Into, 0, true}},
                true,
                false,
                Unit.Context.VoidTy,
                &Node};
  for (const Expr *Each : Node.arguments())
    Call.Operands.push_back(operand(*Each));
  deferCallback(Call);
  if (mayThrow(&Constructor))
    Graph.emitThrowing({.Where = here()});

  const FunctionModel *Model = Unit.Models.find(Constructor);
  if (Kinds.isGuard(Type)) {
    constructGuard(Call);
  } else if (Constructor.isCopyOrMoveConstructor() &&
             copiesMembers(Constructor)) {
    copy(Call.arguments().front(), Into, Type);
  } else if (Constructor.isTrivial()) {
    return;
  } else if (Model && !Model->Effects.empty()) {
    callModel(Call, *Model);
  } else if (Knowledge Known = Unit.knowledgeOf(Constructor);
             Known == Knowledge::Signature) {
    store(Into, borrowedBy(Type, Call.arguments()), Type);
    consume(Call);
    if (Kinds.isSharedPointer(Type) && !Call.arguments().empty() &&
        !makesSoleOwner(*Call.arguments().front().Syntax))
      apply(Op::Share, Into);
  } else {
    if (Known == Knowledge::Declaration)
      store(Into, unite(borrowedBy(Type, Call.arguments()), Doubt::UnknownCode),
            Type);
    callBody(Call, 0);
  }
}

bool Lowering::copiesMembers(const FunctionDecl &Special) {
  QualType Class = Unit.Context.getCanonicalTagType(
      llvm::cast<CXXMethodDecl>(Special).getParent());
  return !Special.isUserProvided() || Kinds.isTask(Class) ||
         Kinds.isOwner(Class) || Unit.knowledgeOf(Special) != Knowledge::Body;
}

void Lowering::copy(const Operand &From, Value Into, QualType Type) {
  use(From.Address);
  store(Into, contents(From), Type);
  bool IsMove = From.IsRvalue && !Type.isTriviallyCopyableType(Unit.Context);
  if (IsMove)
    apply(Op::Move, From.Address);
  if (!makesSoleOwner(*From.Syntax) && Kinds.contains(Type, [&](QualType Each) {
        return Kinds.isSharedPointer(Each);
      })) {
    apply(Op::Share, From.Address);
    apply(Op::Share, Into);
  }
}

bool Lowering::givesTask(const CallSite &Call) {
  return !Call.Result->isReferenceType() && Kinds.isTask(Call.Result);
}

bool Lowering::givesAwaitable(const CallSite &Call) {
  return !Call.Result->isReferenceType() && Kinds.isAwaitable(Call.Result);
}

Value Lowering::resolveCall(const CallSite &Call) {
  if (!Call.Callee)
    return callIndirect(Call);
  if (adaptedOperand(*Call.Syntax))
    return adaptAwaitable(Call);
  if (std::optional<Value> Result = callUtility(Call))
    return *Result;
  if (std::optional<Value> Result = callHandle(Call))
    return *Result;
  noteSignals(Call);
  noteSharing(Call);
  const FunctionModel *Model = Unit.Models.find(
      *Call.Callee, Call.HasObject ? classOf(Call.object().Type) : nullptr);
  if (callLock(Call, Model))
    return 0;

  if (const auto *Method = dyn_cast<CXXMethodDecl>(Call.Callee);
      Method && Call.HasObject) {
    const Operand &Object = Call.object();
    if (Kinds.isErased(Object.Type) &&
        Method->getOverloadedOperator() == OO_Call)
      return callIndirect(Call);
    if ((Method->isCopyAssignmentOperator() ||
         Method->isMoveAssignmentOperator()) &&
        !Kinds.isOwner(Object.Type) && copiesMembers(*Method)) {
      copy(Call.arguments().front(), Object.Address, Object.Type);
      return Object.Address;
    }
    // An annotation says more than a body that manages raw memory.
    if (Kinds.isOwner(Object.Type) && !givesTask(Call) &&
        (!Model || Model->Effects.empty()))
      return callOwner(Call);
  }
  if (Model)
    return callModel(Call, *Model);
  switch (Unit.knowledgeOf(*Call.Callee)) {
  case Knowledge::Signature:
    return callBySignature(Call);
  case Knowledge::Declaration:
    return callBody(Call, assumeResult(Call, Doubt::UnknownCode));
  case Knowledge::Body:
    // The assumption serves a recursive call.
    return callBody(Call,
                    givesTask(Call) ? assumeTask(Call, Doubt::UnknownCode) : 0);
  }
  llvm_unreachable("every kind of knowledge is handled");
}

Value Lowering::callBody(const CallSite &Call, Value Fallback) {
  Event Made{.Label = Unit.keyOf(*Call.Callee)};
  if (!Call.HasObject)
    Made.Inputs.push_back(0);
  for (const Operand &Each : Call.Operands)
    Made.Inputs.push_back(passed(Each));
  Made.Inputs.push_back(Fallback);

  bool IsDeclared = Unit.knowledgeOf(*Call.Callee) == Knowledge::Declaration;
  if (Call.IsVirtual)
    Made.Is |= Event::Dynamic;
  if (IsDeclared || Call.IsVirtual)
    Made.Is |= Event::WantsBody;
  if (IsDeclared && !givesAwaitable(Call) &&
      !isa<CXXConstructorDecl>(Call.Callee) &&
      all_of(Call.arguments(), [](const Operand &Each) {
        return Each.IsReference && !Each.Type.isConstQualified();
      }))
    Made.Is |= Event::MayDrain;
  return emitCall(Call, std::move(Made));
}

Value Lowering::emitCall(const CallSite &Call, Event Made) {
  // A task or a guard that is passed by value is the callee's now.
  for (const Operand &Each : Call.Operands)
    if (!Each.IsReference &&
        (Kinds.holdsTasks(Each.Type) || Kinds.isGuard(Each.Type)))
      apply(Op::Move, Each.Address);
  Made.Kind = Op::Call;
  Made.Where = here();
  Made.Subject = noteTask(Call);
  Made.Is |= InLoop ? Event::InLoop : 0;
  if (Made.Subject && !Awaiting && !InReturn)
    Made.Is |= Event::Forks;
  bool HasNoHolder = Made.Subject && !givesTask(Call);
  Value Result = Graph.emit(std::move(Made));
  if (HasNoHolder && Call.Result->isVoidType())
    apply(Op::Detach, Result);
  return Result;
}

/// An event loop runs its jobs by such calls. A closure resumes a task only if
/// it holds something that leads there, or calls on.
bool Lowering::mayResume(const CallSite &Call) {
  if (!Call.Result->isVoidType() || Body.is(flow::Function::Coroutine))
    return false;
  const auto *Named =
      Call.Callee ? dyn_cast_or_null<VarDecl>(namedBy(*Call.object().Syntax))
                  : nullptr;
  if (!Named || isa<ParmVarDecl>(Named) || !Named->getInit() ||
      !Kinds.isErased(Named->getType()) || Named->getType()->isReferenceType())
    return true;
  bool IsKnown = false;
  for (auto [Wrapper, Closure] : Unit.Surveyed.Wrapped) {
    if (classOf(Wrapper) != classOf(Named->getType()))
      continue;
    if (anyNode(classOf(Closure)->getLambdaCallOperator()->getBody(),
                [&](const Stmt &Node) {
                  const auto *Inner = dyn_cast<CallExpr>(&Node);
                  const FunctionDecl *Callee =
                      Inner ? Inner->getDirectCallee() : nullptr;
                  return Inner && (!Callee || Kinds.isErasedCall(Node) ||
                                   !Unit.Models.isUnread(*Callee) ||
                                   Unit.Models.find(*Callee) ||
                                   Unit.involvesCoroutines(*Callee));
                }))
      return true;
    IsKnown |= anyNode(Named->getInit(), [&](const Stmt &Node) {
      return isa<LambdaExpr>(Node) &&
             llvm::cast<LambdaExpr>(Node).getLambdaClass() == classOf(Closure);
    });
  }
  return !IsKnown;
}

/// A call through a function pointer, a member pointer or a std::function.
Value Lowering::callIndirect(const CallSite &Call) {
  const Expr *Pointer =
      Call.Callee
          ? nullptr
          : llvm::cast<CallExpr>(Call.Syntax)->getCallee()->IgnoreParens();
  bool TakesTasks = Pointer && Pointer->getType()->isFunctionPointerType() &&
                    Unit.passesTasks(Pointer->getType()->getPointeeType());
  if (givesTask(Call) ||
      (TakesTasks && !Body.is(flow::Function::AwaitSuspend))) {
    Event Made{.Is = Event::Dynamic, .Inputs = {0}};
    CallSite Unknown = Call;
    Unknown.Callee = nullptr;
    if (Call.Callee) {
      Made.Label = Unit.keyOfTargets(Call.object().Type);
      Made.Inputs = {apply(Op::Owned, Call.object().Address)};
    } else {
      if (const auto *Bound = dyn_cast<BinaryOperator>(Pointer);
          Bound && Call.HasObject) {
        Pointer = Bound->getRHS();
        Made.Inputs = {Call.object().Address};
      }
      Made.Label = Unit.keyOfTargets(Pointer->getType());
    }
    for (const Operand &Each : Call.arguments())
      Made.Inputs.push_back(passed(Each));
    Made.Inputs.push_back(
        givesTask(Call) ? assumeTask(Unknown, Doubt::UnknownCode) : 0);
    return emitCall(Unknown, std::move(Made));
  }
  Value Captured = Call.HasObject ? contents(Call.object()) : 0;
  use(Captured);
  for (const Operand &Each : Call.arguments())
    apply(Op::HandOff, contents(Each), Doubt::UnknownCode);
  consume(Call);
  apply(Op::HandOff, Captured);
  if (mayResume(Call))
    emit(InLoop && Call.arguments().empty() ? Op::Drain : Op::Step);
  if (Call.Callee && Call.HasObject)
    apply(Op::Invoke, Call.object().Address);
  return 0;
}

/// Gives the local for the frame of the coroutine that a call starts, or 0.
flow::LocalId Lowering::noteTask(const CallSite &Call) {
  if (!givesTask(Call) && !(Call.Callee && coroutineBody(*Call.Callee)))
    return 0;
  std::string Name =
      Call.Callee ? qualifiedName(*Call.Callee) : Unit.Words.text(*Call.Syntax);
  flow::LocalId Frame =
      addLocal(Name, flow::Local::Hidden | flow::Local::CalleeFrame, {});
  addLocal(Name, flow::Local::Hidden | flow::Local::Yielded, {});
  Source.Calls.push_back(
      {Call.IsVirtual ? nullptr : Call.Callee, Name, Here, Frame, Awaiting});
  return Frame;
}

} // namespace awaitlens
