#include "Extract/Sharing.h"

#include "Extract/Classes.h"

namespace awaitlens {

using namespace clang;

/// All that a part owns counts as shared if it lies deeper, or has more parts
/// with shared pointers.
constexpr unsigned MostFields = 2, MostParts = 16;

static void shareParts(Emitter &Out, Value Object, QualType Type,
                       unsigned Fields);

static void shareOwned(Emitter &Out, Value Owner, QualType Type,
                       unsigned Fields) {
  SmallVector<QualType> Owned = typeArgumentsOf(*classOf(Type));
  auto Shares = std::bind_front(&Types::holdsSharedPointer, &Out.Kinds);
  if (none_of(Owned, Shares))
    return;
  Value Inside = Out.apply(Op::Owned, Owner);
  // The elements of a map or a variant are not of its first type.
  if (none_of(drop_begin(Owned), Shares) && !isMap(*classOf(Type)) &&
      !isStdClass(Type, {"variant"}))
    shareParts(Out, Inside, Owned.front(), Fields);
  else
    Out.apply(Op::Share, Inside);
}

static void shareParts(Emitter &Out, Value Object, QualType Type,
                       unsigned Fields) {
  if (!Object || !Out.Kinds.holdsSharedPointer(Type))
    return;
  const CXXRecordDecl *Class = classOf(Type);
  if (Out.Kinds.isOwner(Type) && !Out.Kinds.isSharedPointer(Type))
    return shareOwned(Out, Object, Type, Fields);
  if (!Fields || !Class || Class->isUnion() || Class->isLambda() ||
      Out.Kinds.isOwner(Type) || Out.Unit.Models.isOfLibrary(*Class) ||
      count_if(partsOf(*Class), std::bind_front(&Types::holdsSharedPointer,
                                                &Out.Kinds)) > MostParts) {
    Out.apply(Op::Share, Object);
    return;
  }
  // A class may derive from a container of its own kind.
  for (const CXXBaseSpecifier &Base : Class->bases())
    shareParts(Out, Object, Base.getType(),
               Fields - Out.Kinds.isOwner(Base.getType()));
  for (const FieldDecl *Each : Class->fields())
    if (!Each->getType()->isReferenceType() &&
        Out.Kinds.holdsSharedPointer(Each->getType()))
      shareParts(Out,
                 Out.apply(Op::Field, Object, {}, Out.Unit.keyOfData(*Each)),
                 Each->getType(), Fields - 1);
}

void share(Emitter &Out, Value Object, QualType Type) {
  shareParts(Out, Object, Type, MostFields);
}

void adoptOwner(Emitter &Out, Value Owner, QualType Type, Value Source) {
  Out.emit(Op::Adopt, {Owner, Source});
  shareOwned(Out, Owner, Type, MostFields);
}

} // namespace awaitlens
