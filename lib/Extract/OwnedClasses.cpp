#include "Extract/OwnedClasses.h"

using namespace clang;

namespace awaitlens {

const CXXRecordDecl *pointeeOf(Emitter &Out, QualType Type) {
  const CXXRecordDecl *Class = classOf(Type);
  // Only its container's members, which are not read, may have needed it.
  if (const auto *Named = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
          Type->getAsCXXRecordDecl());
      Named && !Class)
    return Out.Unit.Models.plays(Named, Role::Single) &&
                   !Out.Unit.Models.plays(Named, Role::WeakPointer) &&
                   !typeArgumentsOf(*Named).empty()
               ? classOf(typeArgumentsOf(*Named).front())
               : nullptr;
  if (!Class || Class->hasTrivialDestructor() || Out.Kinds.isTask(Type) ||
      Out.Kinds.holdsGuard(Type) || Out.Kinds.isIterator(Type) ||
      Out.Unit.Models.plays(Class, Role::WeakPointer))
    return nullptr;
  const NamedDecl *Arrow = findMember(
      *Class, Out.Unit.Context.DeclarationNames.getCXXOperatorName(OO_Arrow));
  const FunctionDecl *Get = Arrow ? Arrow->getAsFunction() : nullptr;
  return Get && Get->getReturnType()->isPointerType()
             ? classOf(Get->getReturnType()->getPointeeType())
             : nullptr;
}

static void collectOwned(Emitter &Out, QualType Type, bool OnlyPointees,
                         Classes &Found, unsigned Depth = 4) {
  if (Type->isReferenceType() || !Depth || Out.Kinds.isTask(Type))
    return;
  const CXXRecordDecl *Class = classOf(Type);
  SmallVector<QualType> Parts;
  if (const CXXRecordDecl *Pointee = pointeeOf(Out, Type);
      Pointee && !Out.Unit.Models.plays(Type, Role::InPlace)) {
    Found.insert(Pointee);
    if (!OnlyPointees && Pointee->isAggregate() &&
        Out.Unit.Models.plays(Type, Role::UniquePointer))
      Parts = partsOf(*Pointee);
  } else if (!Class) {
    return;
  } else if (Out.Kinds.isOwner(Type) ||
             (OnlyPointees && Out.Unit.Models.plays(Type, Role::Binder))) {
    Parts = typeArgumentsOf(*Class);
  } else {
    if (!OnlyPointees)
      Found.insert(Class);
    if (Class->isLambda() || Class->isAggregate())
      Parts = partsOf(*Class);
  }
  for (QualType Each : Parts)
    collectOwned(Out, Each, OnlyPointees, Found, Depth - 1);
}

Classes ownedBy(Emitter &Out, QualType Type, bool OnlyPointees) {
  Classes Found;
  collectOwned(Out, Type, OnlyPointees, Found);
  Found.remove_if([&](const CXXRecordDecl *Each) {
    return Out.Unit.keyOfLineage(Each) == flow::Name::None;
  });
  return Found;
}

} // namespace awaitlens
