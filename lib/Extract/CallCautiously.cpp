// A call of which it must be proven that it keeps no address.
#include "Extract/Calls.h"
#include "llvm/Support/Regex.h"

using namespace clang;

namespace awaitlens {

/// The one body that the call is sure to run before it returns.
static bool isRead(Emitter &Out, const CallSite &Call) {
  const FunctionDecl *Defined = Call.IsVirtual || Call.Callee->isWeak()
                                    ? nullptr
                                    : Out.Unit.definitionOf(*Call.Callee);
  return Defined && !coroutineBody(*Defined) && !Defined->isVariadic() &&
         (isLibrary(*Defined) ? Defined->isConstexpr()
                              : !Out.Unit.Varies(*Defined));
}

/// Text that holds an address can be read back.
static bool mayPrintAddress(const CallSite &Call) {
  if (!Call.Callee->isVariadic() || !Call.Callee->getNumParams())
    return false;
  const Expr *Given = Call.arguments()[Call.Callee->getNumParams() - 1].Syntax;
  const auto *Format =
      Given ? dyn_cast<StringLiteral>(Given->IgnoreParenImpCasts()) : nullptr;
  return !Format || llvm::Regex("%[^a-zA-Z%]*p").match(Format->getBytes());
}

static bool keepsNothing(Emitter &Out, const CallSite &Call) {
  const FunctionDecl &Callee = *Call.Callee;
  // An overload of a C function is somebody else's.
  return Out.Unit.Models.plays(&Callee, Role::KeepsNothing) &&
         (Callee.isExternC() ||
          !Callee.getDeclContext()->isTranslationUnit()) &&
         !mayPrintAddress(Call);
}

static bool isArrayOfNumbers(const Operand &Given) {
  QualType Type = Given.Syntax ? Given.Syntax->IgnoreParenImpCasts()->getType()
                               : Given.Type;
  return Type->isArrayType() &&
         Type->getBaseElementTypeUnsafe()->isArithmeticType();
}

Value callCautiously(Emitter &Out, const CallSite &Call, Value Into) {
  SmallVector<Value> Given;
  for (const Operand &Each : Call.Operands)
    Given.push_back(Each.IsReference ? Each.Address : Out.contents(Each));
  // The compiler knows std::move and its like without their bodies.
  if (Call.Callee && Call.Callee->getBuiltinID() && Call.Operands.size() == 1)
    if (std::optional<Value> Same = callUtility(Out, Call))
      return *Same;
  bool IsHarmless = Call.Callee && keepsNothing(Out, Call);
  if (Call.Callee && !IsHarmless && isRead(Out, Call)) {
    flow::Event Made{.Kind = Op::Call,
                     .Is = flow::Event::MayKeep,
                     .Where = Out.here(),
                     .Label = Out.Unit.keyOf(*Call.Callee),
                     .Inputs = std::vector<Value>(!Call.HasObject)};
    llvm::append_range(Made.Inputs, Given);
    Made.Inputs.push_back(Into);
    return Out.Graph.emit(std::move(Made));
  }
  flow::Name Callee = Out.Unit.Names.intern(
      Call.Callee ? "'" + Call.Callee->getNameAsString() + "'"
                  : "a function pointer");
  for (auto [Index, Each] : llvm::enumerate(Given)) {
    size_t Position = Index - Call.HasObject;
    bool IsPromised =
        Call.Callee && Position < Call.Callee->getNumParams() &&
        Call.Callee->getParamDecl(Position)->hasAttr<NoEscapeAttr>();
    // It may still copy the pointers that it finds there.
    if (!IsHarmless && !IsPromised)
      Out.expose(Each, Callee);
    else if (!isArrayOfNumbers(Call.Operands[Index]))
      Out.expose(Out.apply(Op::Load, Each), Callee);
  }
  if (!IsHarmless)
    Out.expose(Into, Callee);
  return Out.unite(Given);
}

void noteReturnedInPlace(Emitter &Out, Value Object) {
  if (!Out.Body.is(flow::Function::Coroutine) &&
      Out.Definition.getReturnType()->isRecordType())
    Out.emit(
        Op::Insert,
        {Object, Out.onLocal(Op::Argument, Out.Definition.getNumParams() + 1)});
}

} // namespace awaitlens
