// What the standard library's coroutine, lock and utility functions do.
#include "Extract/Lowering.h"

#include "clang/AST/Attr.h"

using namespace clang;

namespace awaitlens {

std::optional<Value> Lowering::callUtility(const CallSite &Call) {
  if (Call.isNamed({"__errno_location"}))
    return emit(Op::ThreadLocal, {}, 0, Unit.Names.intern("errno@"));
  if (Call.HasObject || Call.Operands.empty() ||
      !(isInStd(*Call.Callee) || Call.Callee->getBuiltinID()))
    return std::nullopt;
  const Operand &First = Call.Operands.front();
  if (Call.Operands.size() == 1 &&
      Call.isNamed({"move", "forward", "forward_like", "move_if_noexcept",
                    "as_const", "addressof", "__addressof",
                    "__builtin_addressof", "launder"}))
    return passed(First);
  if (Call.isNamed({"exchange"})) {
    Value Old = load(First.Address, First.Type);
    apply(Op::Move, First.Address);
    store(First.Address, borrowedBy(First.Type, Call.Operands.back()),
          First.Type);
    return Old;
  }
  if (Call.isNamed({"swap"})) {
    const Operand &Second = Call.Operands.back();
    Value Left = contents(First);
    Value Right = contents(Second);
    for (auto [Each, Gets] : {std::pair{&First, Right}, {&Second, Left}}) {
      apply(Op::Move, Each->Address);
      store(Each->Address, Gets, Each->Type);
    }
    return 0;
  }
  if (Call.isNamed({"erase", "erase_if"})) {
    apply(Op::Invalidate, First.Address, Loan::Erases,
          Unit.Names.intern(Call.Callee->getName()));
    apply(Op::Release, First.Address);
    return 0;
  }
  if (Call.isNamed({"getline"}) && isInStd(*Call.Callee))
    apply(Op::Invalidate, Call.Operands[1].Address, 0,
          Unit.Names.intern("getline"));
  if (Call.isNamed({"visit", "apply"}) && givesTask(Call) &&
      classOf(First.Type) && classOf(First.Type)->isLambda())
    return invokeOnElements(Call);
  if (Call.isNamed({"invoke"}))
    return First.Type->isMemberFunctionPointerType()
               ? invokeMember(Call)
               : invoke(First, Call.arguments().drop_front());
  return std::nullopt;
}

/// std::invoke(&Class::member, object or its address, ...)
std::optional<Value> Lowering::invokeMember(const CallSite &Call) {
  const auto *Address = dyn_cast<UnaryOperator>(
      coreOf(Call.Operands.front().Syntax)->IgnoreImpCasts());
  Operand Object = Call.Operands[1];
  if (!Address || Kinds.isOwner(Object.Type) || Kinds.isView(Object.Type))
    return std::nullopt;
  if (Object.Type->isPointerType())
    Object = {Object.Syntax, Object.Type->getPointeeType(), contents(Object), 0,
              /*IsReference=*/true};
  Object.Syntax = Address->getSubExpr();
  return invoke(Object, Call.arguments().drop_front(2));
}

/// std::visit gives one argument from each variant, std::apply all from a
/// tuple.
std::optional<Value> Lowering::invokeOnElements(const CallSite &Call) {
  SmallVector<Operand> Elements;
  for (Operand Whole : Call.arguments().drop_front()) {
    // The elements are not told apart, which a pointer among them would need.
    if (!isStdClass(Whole.Type, {"variant", "tuple", "pair"}) ||
        Kinds.holdsPointers(Whole.Type))
      return std::nullopt;
    SmallVector<QualType> Parts = typeArgumentsOf(*classOf(Whole.Type));
    Whole.Address = apply(Op::Owned, Whole.Address);
    Elements.append(Call.isNamed({"apply"}) ? Parts.size() : 1, Whole);
  }
  return invoke(Call.Operands.front(), Elements);
}

std::optional<Value> Lowering::callHandle(const CallSite &Call) {
  if (Call.isNamed({"from_promise", "from_address"}) && isInStd(*Call.Callee))
    return passed(Call.Operands.back());
  if (!Call.HasObject || !isHandle(Call.object().Type))
    return std::nullopt;
  const Operand &Object = Call.object();
  if (Call.Callee->getOverloadedOperator() == OO_Equal) {
    store(Object.Address, contents(Call.Operands.back()), Object.Type);
    return Object.Address;
  }
  Value Handle = contents(Object);
  if (Call.isNamed({"resume"}) ||
      Call.Callee->getOverloadedOperator() == OO_Call) {
    resume(Call, Handle);
  } else if (Call.isNamed({"destroy"})) {
    apply(Op::Destroy, Handle);
    apply(Op::HandOff, Handle, Loan::Handle);
  } else if (Call.isNamed({"done"})) {
    use(Handle);
  } else if (Call.isNamed({"promise"})) {
    return apply(Op::Field, Handle, 0, Unit.Names.intern("promise@"));
  }
  return Handle;
}

void Lowering::resume(const CallSite &Call, Value Handle) {
  // A handle that names its promise belongs to one task, not to a scheduler.
  bool IsOfOneTask =
      !typeArgumentsOf(*classOf(Call.object().Type)).front()->isVoidType();
  bool DrivesTask = anyNode(Call.object().Syntax, [&](const Stmt &Node) {
    const auto *Part = dyn_cast<Expr>(&Node);
    return Part && Kinds.isTask(Part->getType()->isPointerType()
                                    ? Part->getType()->getPointeeType()
                                    : Part->getType());
  });
  // A promise that is a job resumes its own coroutine for a scheduler.
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Definition);
      Method && Method->isVirtual())
    IsOfOneTask = false;
  if (!InLoop && !IsOfOneTask && !DrivesTask)
    emit(Op::Step);
  apply(Op::Start, Handle);
  apply(Op::HandOff, Handle, Loan::Handle);
  if (InLoop && DrivesTask)
    apply(Op::Join, Handle);
  else if (InLoop)
    emit(Op::Drain);
}

bool Lowering::callLock(const CallSite &Call, const FunctionModel *Model) {
  bool Locks = has(Model, FunctionTrait::Locks) ||
               Call.Callee->hasAttr<AcquireCapabilityAttr>();
  bool Unlocks = has(Model, FunctionTrait::Unlocks) ||
                 Call.Callee->hasAttr<ReleaseCapabilityAttr>();
  if (Call.HasObject &&
      (Kinds.isGuard(Call.object().Type) ||
       (!Kinds.isOwner(Call.object().Type) &&
        !isStdClass(Call.object().Type, {"unique_lock", "shared_lock"}) &&
        Kinds.isThreadMutex(Call.object().Type)))) {
    if (Call.Callee->getIdentifier() &&
        Call.Callee->getName().starts_with("try_lock"))
      OnSuccess[Call.Syntax] = {{.Kind = Op::Lock,
                                 .Where = here(),
                                 .Inputs = {Call.object().Address}}};
    bool Assigns = Call.Callee->getOverloadedOperator() == OO_Equal;
    if (Assigns)
      apply(Op::Move, Call.Operands.back().Address);
    bool GetsLock = Assigns && !isEmptyValue(*Call.Operands.back().Syntax);
    Locks |= Call.isNamed({"lock", "lock_shared", "relock"}) || GetsLock;
    Unlocks |= Call.isNamed({"unlock", "unlock_shared", "release"}) || Assigns;
  }
  if (Call.Operands.empty() || !(Locks || Unlocks) || givesAwaitable(Call))
    return false;
  for (const Operand &Mutex :
       ArrayRef(Call.Operands)
           .take_front(Call.HasObject ? 1 : Call.Operands.size())) {
    use(passed(Mutex));
    apply(Locks ? Op::Lock : Op::Unlock, passed(Mutex));
  }
  return true;
}

void Lowering::constructGuard(const CallSite &Call) {
  auto HasTag = [&](StringRef Word) {
    return any_of(Call.arguments(), [&](const Operand &Each) {
      const CXXRecordDecl *Tag = classOf(Each.Type);
      return Tag && Tag->isEmpty() && Tag->getName().contains_insensitive(Word);
    });
  };
  for (const Operand &Each : Call.arguments()) {
    use(passed(Each));
    if (Value Mutex = Kinds.isGuard(Each.Type) ? contents(Each) : passed(Each);
        Mutex && !(classOf(Each.Type) && classOf(Each.Type)->isEmpty()))
      emit(Op::Insert, {Call.object().Address, Mutex});
    if (Kinds.isGuard(Each.Type))
      apply(Op::Move, Each.Address);
    else if (HasTag("adopt"))
      apply(Op::Unlock, passed(Each));
  }
  bool TakesNothing =
      Call.arguments().empty() && Unit.Models.isUnread(*Call.Callee);
  if (!TakesNothing && !HasTag("defer"))
    apply(Op::Lock, Call.object().Address,
          HasTag("try") ? Doubt::MayBeUnlocked : 0);
}

/// The calls by which an object keeps itself alive, or learns that it is.
void Lowering::noteSharing(const CallSite &Call) {
  if (!Call.HasObject)
    return;
  if (Call.isNamed({"shared_from_this", "sharedFromThis"})) {
    Body.Is |= flow::Function::SharesThis;
    apply(Op::Share, Call.object().Address, Loan::Resets);
    MadePin = true;
  } else if (const CXXRecordDecl *Class = classOf(Call.object().Type);
             Class &&
             isNamed(*Class, {"weak_ptr", "QPointer", "QWeakPointer"})) {
    MadePin = true;
    emit(Kinds.isSharedPointer(Call.Result) ? Op::Pin : Op::Alive);
  } else if (Kinds.isSharedPointer(Call.object().Type) &&
             Kinds.isElement(Unit.Context.BoolTy, Call.object().Type)) {
    // A shared flag, which a destructor clears.
    emit(Op::Alive);
  }
}

} // namespace awaitlens
