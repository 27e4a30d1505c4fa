// What a variable does when it ends, and what it keeps alive until then.
#include "Extract/Lowering.h"

using namespace clang;

namespace awaitlens {

flow::Cleanup Lowering::cleanupOf(flow::LocalId Id, QualType Type) {
  return {Id, Unit.site(Source.Locals[Id].End), Unit.Ends.finalisersOf(Type)};
}

void Lowering::finalise(Value Object, QualType Type) {
  if (Object && !Type.isNull())
    Graph.finalise(Object, Unit.Ends.finalisersOf(Type), here());
}

/// A guard may erase or hide its callback, so the end calls a copy of it.
void Lowering::deferCallback(const CallSite &Call) {
  if (!Declaring.Variable || Call.arguments().empty())
    return;
  QualType Guard = Declaring.Variable->getType();
  const Operand &Given = Call.Operands.back();
  if (!Given.Address || !Guard.isDestructedType() ||
      !Unit.Ends.callsBack(Guard))
    return;
  bool IsDeleter = Kinds.isOwner(Guard);
  const FunctionDecl *Callback = Unit.Ends.callbackOf(Given.Type, IsDeleter);
  bool IsTheGuards =
      IsDeleter ? Call.Syntax == coreOf(Declaring.Variable->getInit()) &&
                      isa<CXXConstructExpr>(Call.Syntax) &&
                      Call.arguments().size() == 2
                : !Unit.Models.isOfLibrary(*classOf(Guard)) ||
                      Callback == Unit.Ends.guardedCallback(Guard);
  if (!Callback || !IsTheGuards)
    return;
  Value Copy = onLocal(Op::Address, addLocal("", flow::Local::Hidden, {}));
  emit(Op::Store, {Copy, contents(Given)});
  flow::Event Step{.Kind = Op::Call, .Label = Unit.keyOf(*Callback)};
  Step.Inputs = {Copy, IsDeleter ? contents(Call.arguments().front()) : 0, 0};
  Declaring.Callback = {Step, {}};
}

void Lowering::addCallback(flow::Cleanup &Ends) {
  if (Declaring.Callback) {
    std::erase_if(Ends.Finalisers, [&](const flow::Finaliser &Each) {
      return Each.Step.Label == Declaring.Callback->Step.Label;
    });
    Ends.Finalisers.insert(Ends.Finalisers.begin(), *Declaring.Callback);
  }
  // A guard that is named again may be dismissed.
  if (!Ends.Finalisers.empty() && Declaring.Variable->isReferenced() &&
      Unit.Ends.callsBack(Declaring.Variable->getType()))
    Ends.Finalisers.front().Step.Adds |= Doubt::MayNotRun;
}

/// Whether the variable is an owning pointer to the object behind `this`.
bool Lowering::pinsThis(const VarDecl &Declared) {
  QualType Type = Declared.getType();
  if (MadePin)
    return Kinds.contains(
        Type, [&](QualType Each) { return Kinds.isSharedPointer(Each); });
  const auto *Method = dyn_cast<CXXMethodDecl>(&Definition);
  if (!Method || !Declared.getInit() || !Type.isDestructedType() ||
      !Kinds.isSmartPointerTo(Type, *Method->getParent()))
    return false;
  // An intrusive count: `Ref(this)`, `add_ref(*this)` or `get_strong()`.
  const Expr *Made = coreOf(Declared.getInit());
  const Expr *From = nullptr;
  if (const auto *New = dyn_cast<CXXConstructExpr>(Made))
    From = New->getNumArgs() ? New->getArg(0) : nullptr;
  else if (const auto *Member = dyn_cast<CXXMemberCallExpr>(Made))
    From = Member->getImplicitObjectArgument();
  else if (const auto *Call = dyn_cast<CallExpr>(Made))
    From = Call->getNumArgs() ? Call->getArg(0) : nullptr;
  if (const auto *Object = dyn_cast_or_null<UnaryOperator>(
          From ? From->IgnoreParenImpCasts() : From))
    From = Object->getSubExpr();
  return From && isa<CXXThisExpr>(From->IgnoreParenImpCasts());
}

} // namespace awaitlens
