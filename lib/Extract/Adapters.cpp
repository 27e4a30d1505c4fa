#include "Extract/Adapters.h"

using namespace clang;

namespace awaitlens {

/// Any other value is copied into the wrapper's call, and ends with that.
static bool staysWithCaller(QualType Parameter) {
  return !Parameter->isReferenceType() && classOf(Parameter) &&
         !classOf(Parameter)->canPassInRegisters();
}

void addArgumentAddresses(Emitter &Out, const CallSite &Call,
                          flow::Event &Made) {
  if (Call.HasObject && Out.Kinds.isErased(Call.object().Type))
    for (const Operand &Each : Call.arguments())
      Made.Inputs.push_back(Each.IsReference ? 0 : Each.Address);
}

flow::Function lowerAdapter(flow::Name Key, UnitIndex &Unit,
                            FunctionSource &Source) {
  auto [Target, Signature, Syntax] = Unit.Adapters.at(Key);
  Emitter Out(*Target, Unit, Source);
  Out.Body.Key = Key;
  Out.Body.Label = Unit.Names.intern(qualifiedName(*Target));
  Out.Body.Signature = Unit.Names.intern(Unit.Words.signature(*Target));
  Out.Body.Where = Out.here();
  Out.Body.Is = flow::Function::Adapter |
                flow::when(Unit.isReported(*Target), flow::Function::Reported);

  CallSite Call{.Callee = Target,
                .HasObject = isLambdaBody(*Target),
                .Result = Target->getReturnType(),
                .Syntax = Syntax};
  if (Call.HasObject)
    Call.Operands.push_back(
        {.Address = Out.onLocal(Op::Argument, 0), .IsReference = true});
  SmallVector<flow::LocalId> Made;
  for (auto [Index, Parameter, Type] :
       enumerate(Target->parameters(), Signature->getParamTypes())) {
    std::string Name = Unit.Words.variableName(*Parameter);
    Value Passed = Out.onLocal(Op::Argument, Index + 1);
    Operand Given{Syntax, Type.getNonReferenceType(), Passed, 0, true};
    if (Unit.Context.hasSameUnqualifiedType(Type, Parameter->getType())) {
      Call.Operands.push_back({Syntax, Given.Type, 0, Passed});
      continue;
    }
    if (staysWithCaller(Type)) {
      Given.Address =
          Out.onLocal(Op::Argument, Signature->getNumParams() + Index + 1);
    } else if (!Type->isReferenceType()) {
      Given = hiddenObject(Out, Given, Name, Made);
      Out.store(Given.Address, Passed, Type);
    }
    Call.Operands.push_back(
        convertArgument(Out, Given, Parameter->getType(), Name, Made));
  }

  Out.Around.InReturn = true;
  Out.emit(Op::Store, {Out.onLocal(Op::Address, flow::Function::Result),
                       callBody(Out, Call, 0)});
  for (flow::LocalId Id : reverse(Made))
    Out.onLocal(Op::End, Id);
  Out.Body.Exit = Out.emit(Op::Exit);
  return std::move(Out.Body);
}

} // namespace awaitlens
