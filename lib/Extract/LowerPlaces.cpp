// The expressions that name memory, and assignment to them.
#include "Extract/Lowering.h"

using namespace clang;

namespace awaitlens {

void Lowering::read(flow::LocalId Id) {
  if (!Id || !Body.is(flow::Function::Coroutine))
    return;
  onLocal(Op::Read, Id);
  Source.Locals[Id].Uses.push_back(Here);
}

Value Lowering::variable(const ValueDecl &Declared, bool Reads) {
  flow::LocalId Id = Variables.lookup(&Declared);
  if (Reads)
    read(Id);
  QualType Type = Declared.getType();
  const auto *Variable = dyn_cast<VarDecl>(&Declared);
  const auto *Binding = dyn_cast<BindingDecl>(&Declared);
  Value Address = 0;
  if (Binding && Id) {
    if (!Binding->getHoldingVar())
      return lower(*Binding->getBinding(), 0);
    Address = apply(Op::Field, variable(*Binding->getDecomposedDecl(), Reads),
                    0, Unit.keyOfCapture(Binding));
  } else if (Id) {
    Address = onLocal(Op::Address, Id);
  } else if (Variable && Variable->hasGlobalStorage()) {
    Address = emit(Variable->getTLSKind() ? Op::ThreadLocal : Op::Global, {},
                   Unit.marksOfData(*Variable), Unit.keyOfData(*Variable));
  } else if (Variable && Variable->getName() == "__promise") {
    Address = onLocal(Op::Address, flow::Function::Promise);
  } else {
    return Variable || Binding ? captured(&Declared) : 0;
  }
  return Type->isReferenceType() ? apply(Op::Load, Address) : Address;
}

/// The address of a captured variable; for null, the captured `this`.
Value Lowering::captured(const ValueDecl *Declared) {
  if (!isLambdaBody(Definition))
    return 0;
  llvm::DenseMap<const ValueDecl *, FieldDecl *> Fields;
  FieldDecl *ThisField = nullptr;
  llvm::cast<CXXMethodDecl>(Definition)
      .getParent()
      ->getCaptureFields(Fields, ThisField);
  const FieldDecl *Field = Declared ? Fields.lookup(Declared) : ThisField;
  if (!Field)
    return 0;
  read(This);
  Value Closure = Definition.hasCXXExplicitFunctionObjectParameter()
                      ? variable(*Definition.getParamDecl(0), /*Reads=*/true)
                      : onLocal(Op::Argument, 0);
  Value Address = apply(Op::Field, Closure, 0, Unit.keyOfCapture(Declared));
  bool IsIndirect = Declared ? Field->getType()->isReferenceType()
                             : Field->getType()->isPointerType();
  return IsIndirect ? apply(Op::Load, Address) : Address;
}

/// A store to one element leaves the others as they are.
Value Lowering::element(Value Array) { return unite(Array, Loan::OneOfMany); }

Value Lowering::thisPointer() {
  if (InDefault && Initialised)
    return Initialised;
  if (isLambdaBody(Definition))
    return captured(nullptr);
  read(This);
  return onLocal(Op::Argument, 0);
}

Value Lowering::member(const MemberExpr &Member) {
  Value Object = value(*Member.getBase());
  const auto *Field = dyn_cast<FieldDecl>(Member.getMemberDecl());
  if (!Field)
    return isa<VarDecl>(Member.getMemberDecl())
               ? variable(*Member.getMemberDecl(), /*Reads=*/true)
               : Object;
  QualType Type = Field->getType();
  Value Address = apply(Op::Field, Object, Unit.marksOfData(*Field),
                        Unit.keyOfData(*Field));
  // Whoever touches a waiting coroutine's handle may wake it.
  if (isHandle(Type) || Kinds.isJob(Type) ||
      (Kinds.isOwner(Type) && Kinds.contains(Type, isHandle)))
    apply(Op::Use, Address, Loan::Signals);
  return Type->isReferenceType() ? apply(Op::Load, Address) : Address;
}

Value Lowering::assignee(const Expr &Target) {
  llvm::SaveAndRestore Writes(Written, assignedRoot(&Target));
  return value(Target);
}

void Lowering::overwrite(const Expr &Target, const Expr &Assigned,
                         Value Address) {
  const Expr *Bare = Target.IgnoreParens();
  if (Bare == assignedRoot(Bare) && Body.is(flow::Function::Coroutine))
    if (flow::LocalId Id = Variables.lookup(namedBy(*Bare)))
      onLocal(Op::Overwrite, Id);
  // A task whose handle is cleared no longer owns its coroutine.
  const auto *Member = dyn_cast<MemberExpr>(Bare);
  if (Member && isEmptyValue(Assigned) &&
      Kinds.holdsPointers(Bare->getType()) &&
      Kinds.isTask(Member->isArrow()
                       ? Member->getBase()->getType()->getPointeeType()
                       : Member->getBase()->getType()))
    apply(Op::Abandon, Address);
}

} // namespace awaitlens
