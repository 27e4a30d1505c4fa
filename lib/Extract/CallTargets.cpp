#include "Extract/CallTargets.h"

#include "Extract/Classes.h"

using namespace clang;

namespace awaitlens {
namespace {

/// Whether a callback can hand a borrowed argument to a task.
bool lendsArguments(const FunctionDecl &Callback, UnitIndex &Unit) {
  return any_of(Callback.parameters(),
                [&](const ParmVarDecl *Each) {
                  return Each->getType()->isReferenceType() ||
                         Unit.Kinds.isView(Each->getType());
                }) &&
         (coroutineBody(Callback)
              ? !Unit.Manners.needsStart(Callback.getReturnType())
              : Unit.Kinds.makesTask(Callback.getBody()));
}

/// A bound function may take others than its wrapper is given.
bool takesArgumentsOf(const FunctionDecl &Function, QualType Wrapper) {
  auto IsSame = [&](const ParmVarDecl *Own, QualType Given) {
    return Function.getASTContext().hasSameType(Own->getType(), Given);
  };
  return any_of(typeArgumentsOf(*classOf(Wrapper)), [&](QualType Each) {
    const auto *Signature = Each->getAs<FunctionProtoType>();
    return Signature && std::ranges::equal(Function.parameters(),
                                           Signature->getParamTypes(), IsSame);
  });
}

/// Its summary would take the address that the wrapper passes for one of the
/// pointers in the copy.
bool copiesAnArgument(const FunctionDecl &Function, QualType Wrapper,
                      UnitIndex &Unit) {
  for (QualType Each : typeArgumentsOf(*classOf(Wrapper)))
    if (const auto *Signature = Each->getAs<FunctionProtoType>())
      for (auto [Own, Given] :
           zip(Function.parameters(), Signature->getParamTypes()))
        if (Given->isReferenceType() && !Own->getType()->isReferenceType() &&
            bare(Given) == bare(Own->getType()) &&
            Unit.Kinds.holdsPointers(Given))
          return true;
  return false;
}

void addOverrider(const CXXMethodDecl &Method, UnitIndex &Unit,
                  flow::Program &World) {
  for (const CXXMethodDecl *Base : allOverridden(Method)) {
    World.Overriders[Unit.keyOf(*Base)].push_back(Unit.keyOf(Method));
    Method.getParent()->forallBases([&](const CXXRecordDecl *Between) {
      if (Between->isDerivedFrom(Base->getParent()) &&
          !Base->getCorrespondingMethodDeclaredInClass(Between))
        World.Overriders[Unit.keyOfInherited(*Base, *Between)].push_back(
            Unit.keyOf(Method));
      return true;
    });
  }
}

} // namespace

void findCallTargets(UnitIndex &Unit, flow::Program &World) {
  for (const FunctionDecl *Each : Unit.Surveyed.Functions)
    if (const auto *Method = dyn_cast<CXXMethodDecl>(Each);
        Method && Method->isVirtual() && !Unit.Models.isUnread(*Method))
      addOverrider(*Method, Unit, World);
  auto AddTarget = [&](QualType Callable, const FunctionDecl &Target) {
    flow::Name Targets = Unit.keyOfTargets(Callable);
    World.Overriders[Targets].push_back(Unit.keyOf(Target));
    if (lendsArguments(Target, Unit) && Targets != flow::Name::None)
      Unit.Starters.insert(Targets);
  };
  for (auto [Wrapper, Closure] : Unit.Surveyed.Wrapped)
    if (Unit.Kinds.isErased(Wrapper))
      for (const FunctionDecl *Each : Unit.callOperatorsOf(Closure))
        if ((lendsArguments(*Each, Unit) ||
             Unit.Kinds.isTask(Each->getReturnType())) &&
            !copiesAnArgument(*Each, Wrapper, Unit))
          AddTarget(Wrapper, *Each);
  for (auto [Wrapper, Each] : Unit.Surveyed.WrappedFunctions)
    if (Unit.Kinds.isErased(Wrapper) && takesArgumentsOf(*Each, Wrapper) &&
        lendsArguments(*Each, Unit))
      AddTarget(Wrapper, *Each);
  for (const FunctionDecl *Each : Unit.Surveyed.AddressTaken) {
    if (!(Unit.passesTasks(Each->getType()) || lendsArguments(*Each, Unit)) ||
        Unit.knowledgeOf(*Each) == Knowledge::Signature)
      continue;
    QualType Pointer = Each->getType();
    if (const auto *Method = dyn_cast<CXXMethodDecl>(Each);
        Method && Method->isImplicitObjectMemberFunction() &&
        !isLambdaBody(*Method))
      Pointer = Unit.Context.getMemberPointerType(Pointer, std::nullopt,
                                                  Method->getParent());
    AddTarget(Pointer, *Each);
  }
  // An unnamed call stands for no function.
  World.Overriders.erase(flow::Name::None);
}

} // namespace awaitlens
