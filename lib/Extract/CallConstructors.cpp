// Constructors that a library calls, as make_unique and emplace_back do.
#include "Extract/Calls.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace awaitlens {

/// Null unless the number and the classes of the arguments leave only one.
static const CXXConstructorDecl *constructorFor(const Types &Kinds,
                                                const CXXRecordDecl &Class,
                                                ArrayRef<Operand> Arguments) {
  SmallVector<const FunctionDecl *> Viable;
  for (const Decl *Member : Class.decls()) {
    if (isa<ConstructorUsingShadowDecl>(Member))
      return nullptr;
    if (const auto *Each =
            dyn_cast_or_null<CXXConstructorDecl>(Member->getAsFunction());
        Each && !Each->isCopyOrMoveConstructor() && !Each->isDeleted() &&
        Each->getMinRequiredArguments() <= Arguments.size() &&
        (Arguments.size() <= Each->getNumParams() || Each->isTemplated()))
      Viable.push_back(Each);
  }
  if (any_of(Viable, std::mem_fn(&FunctionDecl::isTemplated)))
    return nullptr;
  if (Viable.size() > 1)
    erase_if(Viable, [&](const FunctionDecl *Each) {
      return any_of(zip(Each->parameters(), Arguments), [&](const auto &Pair) {
        const auto &[Parameter, Given] = Pair;
        return !Kinds.isOrDerives(Given.Type, Parameter->getType());
      });
    });
  return Viable.size() == 1 ? cast<CXXConstructorDecl>(Viable.front())
                            : nullptr;
}

static Value referenceTo(Emitter &Out, const Operand &Given, QualType Wanted,
                         StringRef Name, SmallVectorImpl<flow::LocalId> &Made) {
  if (Out.Kinds.isOrDerives(Given.Type, Wanted))
    return Given.Address;
  // A reference wrapper gives what it refers to.
  if (Out.Unit.Models.plays(Given.Type, Role::CallsThrough))
    return Out.contents(Given);
  if (Wanted->isLValueReferenceType() &&
      !Wanted.getNonReferenceType().isConstQualified())
    return 0;
  Operand Converted = hiddenObject(
      Out, {Given.Syntax, Wanted.getNonReferenceType()}, Name, Made);
  Out.store(Converted.Address, borrowedBy(Out, Converted.Type, Given),
            Converted.Type);
  return Converted.Address;
}

Operand convertArgument(Emitter &Out, const Operand &Given, QualType Wanted,
                        StringRef Name, SmallVectorImpl<flow::LocalId> &Made) {
  Operand Passed{.Syntax = Given.Syntax,
                 .Type = Wanted.getNonReferenceType(),
                 .IsReference = Wanted->isReferenceType()};
  if (Passed.IsReference)
    Passed.Address = referenceTo(Out, Given, Wanted, Name, Made);
  else
    Passed.Scalar = borrowedBy(Out, Wanted, Given);
  return Passed;
}

std::optional<Construction> constructionBy(Emitter &Out, const CallSite &Call) {
  const FunctionTemplateDecl *Template =
      Call.Callee ? Call.Callee->getPrimaryTemplate() : nullptr;
  ArrayRef<ParmVarDecl *> Declared =
      Template ? Template->getTemplatedDecl()->parameters()
               : ArrayRef<ParmVarDecl *>();
  const CXXRecordDecl *Owner =
      classOf(Call.HasObject ? Call.object().Type : Call.Result);
  if (Declared.empty() || !Declared.back()->isParameterPack() || !Owner ||
      typeArgumentsOf(*Owner).empty() ||
      !Out.Unit.Models.plays(Call.Callee,
                             Call.HasObject ? Role::Inserts : Role::MakesOwner))
    return std::nullopt;
  // An allocator, a position or a key comes before the pack.
  Construction Found{
      .Type = Call.Result->isReferenceType() ? Call.Result.getNonReferenceType()
                                             : typeArgumentsOf(*Owner).front(),
      .Arguments = Call.arguments().drop_front(Declared.size() - 1)};
  if (isMap(*Owner)) {
    bool HasKey = Found.Arguments.size() == Call.arguments().size();
    if (typeArgumentsOf(*Owner).size() < 2 ||
        (HasKey && Found.Arguments.size() != 2))
      return std::nullopt;
    Found = {typeArgumentsOf(*Owner)[1], Found.Arguments.drop_front(HasKey)};
  }
  const CXXRecordDecl *Class = classOf(Found.Type);
  if (!Class || Class->isUnion() || Out.Kinds.isTask(Found.Type) ||
      Out.Kinds.isOwner(Found.Type) || Out.Kinds.isGuard(Found.Type) ||
      (Found.Arguments.size() == 1 &&
       Out.Kinds.isOrDerives(Found.Arguments.front().Type, Found.Type)))
    return std::nullopt;
  // All the constructors of a class have one name, and so one model.
  for (const CXXConstructorDecl *Each : Class->ctors())
    if (const FunctionModel *Model = Out.Unit.Models.find(*Each);
        Model && !Model->Effects.empty())
      return Construction{Found.Type, Found.Arguments, Each, Model};
  if (Out.Unit.Models.isUnread(*Class))
    return std::nullopt;
  if (Class->isAggregate())
    return Class->getNumBases() ? std::nullopt : std::optional(Found);
  Found.Constructor = constructorFor(Out.Kinds, *Class, Found.Arguments);
  if (!Found.Constructor || Found.Constructor->isDefaulted() ||
      Out.Unit.knowledgeOf(*Found.Constructor) == Knowledge::Signature)
    return std::nullopt;
  return Found;
}

void construct(Emitter &Out, const CallSite &Maker, const Construction &What,
               Value Object) {
  SmallVector<flow::LocalId> Made;
  auto Convert = [&](const Operand &Given, QualType Wanted) {
    return convertArgument(Out, Given, Wanted,
                           Out.Unit.Words.temporaryName(*Given.Syntax), Made);
  };
  if (What.Constructor) {
    CallSite Call{.Callee = What.Constructor,
                  .Operands = {{nullptr, What.Type, Object, 0, true}},
                  .HasObject = true,
                  .Result = Out.Unit.Context.VoidTy};
    if (What.Model) {
      append_range(Call.Operands, What.Arguments);
      callModel(Out, Call, *What.Model);
      return;
    }
    for (auto [Parameter, Given] :
         zip(What.Constructor->parameters(), What.Arguments))
      Call.Operands.push_back(Convert(Given, Parameter->getType()));
    callConstructor(Out, Call);
  } else {
    for (auto [Field, Given] :
         zip(classOf(What.Type)->fields(), What.Arguments))
      Out.emit(Op::Insert,
               {Out.apply(Op::Field, Object, {}, Out.Unit.keyOfData(*Field)),
                Out.passed(Convert(Given, Field->getType()))});
  }
  for (flow::LocalId Id : reverse(Made))
    Out.onLocal(Op::End, Id);
  consume(Out, Maker);
}

void callFactory(Emitter &Out, const CallSite &Call, const Construction &What,
                 Value Owner) {
  Out.store(Owner, 0, Call.Result);
  construct(Out, Call, What, Out.apply(Op::Owned, Owner));
  if (Out.Kinds.isSharedPointer(Call.Result))
    Out.store(Owner, Out.unite(Out.apply(Op::Load, Owner), Trait::InShared),
              Call.Result);
  lockInside(Out, Owner, Call.Result, Call.arguments());
}

void callConstructor(Emitter &Out, const CallSite &Call) {
  const Operand &Object = Call.object();
  if (Out.Unit.knowledgeOf(*Call.Callee) == Knowledge::Declaration)
    Out.emit(Op::Insert,
             {Object.Address,
              Out.unite(borrowedBy(Out, Object.Type, Call.arguments()),
                        Doubt::UnknownCode)});
  callBody(Out, Call, 0);
}

} // namespace awaitlens
