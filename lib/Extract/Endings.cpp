#include "Extract/Endings.h"

#include "Extract/Classes.h"
#include "Extract/UnitIndex.h"

using namespace clang;

namespace awaitlens {

using flow::Event;
using flow::Finaliser;
using flow::Op;

const std::vector<Finaliser> &Endings::finalisersOf(QualType Type) {
  const CXXRecordDecl *Class = nullptr;
  if (!Type->isReferenceType()) {
    Type = Unit.Context.getBaseElementType(Type);
    Class = classOf(Type);
  }
  // The empty entry ends the recursion of a type that owns its own kind.
  auto [Entry, Added] = Known.try_emplace(Class);
  if (Added && Class && !Class->hasTrivialDestructor() &&
      !Unit.Kinds.isTask(Type) && !Unit.Kinds.isGuard(Type))
    Entry->second = collect(Type);
  return Entry->second;
}

std::vector<Finaliser> Endings::collect(QualType Type) {
  constexpr size_t MostFinalisers = 16;
  const CXXRecordDecl &Class = *classOf(Type);
  std::vector<Finaliser> Found;
  if (std::optional<Event> Own = ownStep(Type))
    Found.push_back({*Own, {}});
  auto AddPart = [&](QualType Part, flow::Name Step, flow::Doubt Doubts) {
    for (Finaliser Each : ArrayRef(finalisersOf(Part))
                              .take_front(MostFinalisers - Found.size())) {
      if (Step != flow::Name::None)
        Each.Path.insert(Each.Path.begin(), Step);
      Each.Step.Adds.Doubts |= Doubts;
      Found.push_back(std::move(Each));
    }
  };
  if (Unit.Kinds.isOwner(Type)) {
    // An owner may be empty, or not the last.
    for (QualType Element : typeArgumentsOf(Class))
      AddPart(Element, flow::Name::Owned, flow::Doubt::MayNotRun);
  } else if (!Unit.Models.isOfLibrary(Class) && !Class.isUnion() &&
             !Class.isLambda()) {
    SmallVector<const FieldDecl *> Fields(Class.fields());
    for (const FieldDecl *Field : llvm::reverse(Fields))
      if (!finalisersOf(Field->getType()).empty())
        AddPart(Field->getType(), Unit.keyOfData(*Field), flow::Doubt::None);
    for (const CXXBaseSpecifier &Base : llvm::reverse(Class.bases()))
      AddPart(Base.getType(), flow::Name::None, flow::Doubt::None);
  }
  return Found;
}

std::optional<Event> Endings::ownStep(QualType Type) {
  const CXXDestructorDecl *Destructor = writtenDestructor(classOf(Type));
  if (!Destructor)
    return std::nullopt;
  if (const FunctionDecl *Callback = guardedCallback(Type))
    return Event{.Kind = Op::Call, .Label = Unit.keyOf(*Callback)};
  if (has(Unit.Models.find(*Destructor), FunctionTrait::Drains))
    return Event{.Kind = Op::Drain};
  Knowledge Source = Unit.knowledgeOf(*Destructor);
  if (Source == Knowledge::Signature)
    return std::nullopt;
  Event Call{.Kind = Op::Call, .Label = Unit.keyOf(*Destructor)};
  if (Source == Knowledge::Declaration)
    Call.Is |= Event::WantsBody;
  return Call;
}

const FunctionDecl *Endings::callbackOf(QualType Callable,
                                        unsigned Parameters) {
  for (const FunctionDecl *Each : Unit.callOperatorsOf(Callable))
    if (Each->getNumParams() == Parameters &&
        Each->getReturnType()->isVoidType() &&
        Unit.knowledgeOf(*Each) != Knowledge::Signature)
      return Each;
  return nullptr;
}

const FunctionDecl *Endings::guardedCallback(QualType Type) {
  const CXXRecordDecl *Class = classOf(Type);
  if (!writtenDestructor(Class) || !Unit.Models.isOfLibrary(*Class) ||
      isCopyable(*Class) || Unit.Kinds.isOwner(Type) ||
      Unit.Kinds.isAwaitable(Type) ||
      Unit.Models.plays(Type, Role::Subscription))
    return nullptr;
  for (QualType Each : typeArgumentsOf(*Class))
    if (const FunctionDecl *Callback = callbackOf(Each, 0))
      return Callback;
  return nullptr;
}

bool Endings::callsBack(QualType Type) {
  if (Type->isReferenceType())
    return false;
  const CXXDestructorDecl *Destructor = writtenDestructor(classOf(Type));
  if (Destructor && !Unit.Models.isOfLibrary(*Destructor->getParent()))
    return anyNode(bodyOrPattern(*Destructor), [&](const Stmt &Node) {
      return Unit.Kinds.isErasedCall(Node);
    });
  return guardedCallback(Type) ||
         (Unit.Kinds.isSmartPointer(Type) && isInStd(*classOf(Type)));
}

} // namespace awaitlens
