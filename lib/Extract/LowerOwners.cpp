// The members of containers, smart pointers and views.
#include "Extract/Containers.h"
#include "Extract/Lowering.h"

using namespace clang;

namespace awaitlens {

Value Lowering::callOwner(const CallSite &Call) {
  const Operand &Owner = Call.object();
  QualType Result = Call.Result;
  bool IsElement =
      !Result->isReferenceType() && Kinds.isElement(Result, Owner.Type);
  bool PointsInside =
      !IsElement && (Result->isPointerOrReferenceType() ||
                     Kinds.isView(Result) || Kinds.isIterator(Result));
  Value Taken =
      PointsInside || !Kinds.holdsPointers(Result) ? 0 : contents(Owner);
  changeOwner(Call);
  // What is released is no longer the owner's.
  if (!PointsInside || Call.isNamed({"release", "detach"}))
    return Taken;
  if ((Result->isReferenceType() &&
       Kinds.borrowing(Result, Owner.Type) == Borrowing::Address) ||
      (Call.isNamed({"end", "cend"}) &&
       hasStableEnd(classOf(Owner.Type)->getName())))
    return Owner.Address;
  bool IsIterator = !Result->isReferenceType() && Kinds.isIterator(Result);
  return apply(Op::Owned, Owner.Address, IsIterator ? Loan::Iterator : 0);
}

void Lowering::changeOwner(const CallSite &Call) {
  const Operand &Owner = Call.object();
  StringRef Class = classOf(Owner.Type)->getName();
  std::string Method = Call.Callee->getNameAsString();
  OwnerOperation Change = describeOperation(Class, Method);
  Value Stored = Change.Inserts || Class == "atomic"
                     ? borrowedBy(Owner.Type, Call.arguments())
                     : 0;
  consume(Call);
  bool HoldsJobs = Kinds.contains(Owner.Type, [&](QualType Each) {
    return isHandle(Each) || Kinds.isErased(Each);
  });
  if (HoldsJobs && !Kinds.isErased(Owner.Type) &&
      (Class.ends_with("queue") ||
       Unit.Surveyed.WorkedOff.contains(namedBy(*Owner.Syntax))))
    Stored = unite(Stored, Loan::Queued);
  // An optional that is given a value keeps its old one's address.
  bool AssignsInPlace = Class == "optional" && Method == "operator=" &&
                        !isEmptyValue(*Call.arguments().front().Syntax);
  Value Position = 0;
  if (!Call.arguments().empty() &&
      Kinds.isIterator(Call.arguments().front().Type))
    Position = contents(Call.arguments().front());
  use(Position);
  if (Change.Removes)
    finalise(Owner.Address, Owner.Type);
  if (Change.Invalidates && !AssignsInPlace && Owner.Address) {
    bool MayFit =
        Change.Grows && Unit.Surveyed.Reserved.contains(namedBy(*Owner.Syntax));
    emit(Op::Invalidate, {Owner.Address, Position},
         *Change.Invalidates | (MayFit ? Doubt::SpareCapacity : 0),
         Unit.Names.intern(Method));
  }
  if (Change.Removes && Kinds.holdsPointers(Owner.Type))
    apply(Op::Release, Owner.Address,
          Method.starts_with("pop") ? Loan::Queued : 0);
  if (Stored) {
    SmallVector<flow::Event, 2> Steps{{.Kind = Op::Insert,
                                       .Where = here(),
                                       .Inputs = {Owner.Address, Stored}}};
    if (Class == "atomic")
      Steps.push_back({.Kind = Op::HandOff,
                       .Adds = Method == "store" || Method == "operator="
                                   ? flow::Marks{0}
                                   : Doubt::AtomicProtocol,
                       .Where = here(),
                       .Inputs = {Stored}});
    // An exchange that failed has published nothing.
    if (Class == "atomic" && Call.Syntax == Tested &&
        Call.Result->isBooleanType())
      OnSuccess[Tested] = std::move(Steps);
    else
      for (flow::Event &Each : Steps)
        Graph.emit(std::move(Each));
  }
  if (Call.isNamed({"release", "swap", "extract", "splice", "merge"}))
    for (const Operand &Each : Call.Operands)
      apply(Op::Share, Each.Address);
  if (Kinds.isSharedPointer(Owner.Type) && Method == "operator=" &&
      !makesSoleOwner(*Call.arguments().front().Syntax))
    apply(Op::Share, Owner.Address);
  if (Change.Removes && (Class == "optional" || Class == "unique_ptr") &&
      Kinds.holdsGuard(Owner.Type))
    apply(Op::Unlock, Owner.Address);
  if (Class == "optional" && Method == "emplace")
    lockInside(Owner.Address, Owner.Type, Call.arguments());
}

/// An owner makes its one element from the arguments, and that may be a guard.
void Lowering::lockInside(Value Owner, QualType Type,
                          ArrayRef<Operand> Arguments) {
  auto IsMutex = [&](const Operand &Each) {
    return Kinds.isThreadMutex(
        Each.Type->isPointerType() ? Each.Type->getPointeeType() : Each.Type);
  };
  // Any other argument is a tag, such as std::defer_lock.
  if (!Arguments.empty() && Kinds.holdsGuard(Type))
    apply(Op::Lock, apply(Op::Owned, Owner),
          all_of(Arguments, IsMutex) ? 0 : Doubt::MayBeUnlocked);
}

Value Lowering::callView(const CallSite &Call) {
  const Operand &View = Call.object();
  QualType Result = Call.Result;
  if (Call.Callee->getOverloadedOperator() == OO_Equal) {
    store(View.Address, borrowedBy(View.Type, Call.arguments()), View.Type);
    return View.Address;
  }
  Value Target = contents(View);
  if (Call.isNamed({"size", "length", "empty", "size_bytes"}))
    return 0;
  use(Target);
  consume(Call);
  if (!Result->isPointerOrReferenceType())
    return Kinds.holdsPointers(Result) ? Target : 0;
  return Kinds.borrowing(Result, View.Type) == Borrowing::Address
             ? View.Address
             : apply(Op::Element, Target);
}

} // namespace awaitlens
