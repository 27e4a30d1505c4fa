#include "Extract/Inferred.h"
#include "Config/Glob.h"
#include "Extract/Classes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/YAMLParser.h"
#include <set>

using namespace clang;

namespace awaitlens {

using flow::Op;
using Entries = std::map<std::string, std::set<std::string>>;

static std::string modelOf(StringRef Kind, StringRef Name,
                           const Entries &Keys) {
  std::string Line =
      (Kind + ": {names: \"" + llvm::yaml::escape(Name) + "\"").str();
  for (const auto &[Key, Values] : Keys)
    Line += ", " + Key + ": [" + llvm::join(Values, ", ") + "]";
  return Line + "}";
}

static Entries describeType(UnitIndex &Unit, QualType Type) {
  Types &Kinds = Unit.Kinds;
  std::optional<TaskType> Task = Kinds.Tasks.find(Type);
  Entries Keys;
  for (auto [Holds, Trait] :
       {std::pair(Kinds.isOwner(Type), TypeTrait::Owner),
        {Kinds.isView(Type), TypeTrait::View},
        {Kinds.isGuard(Type), TypeTrait::LockGuard},
        {Kinds.isThreadBound(Type), TypeTrait::ThreadBound},
        {Kinds.isSignal(Type), TypeTrait::Signal},
        {Task && Task->Start == StartKind::Lazy, TypeTrait::LazyTask},
        {Task && Task->Start == StartKind::Eager && !Task->Cancels,
         TypeTrait::EagerTask}})
    if (Holds)
      Keys["is"].emplace(nameOf(Trait));
  return Keys;
}

static Entries describeFunction(UnitIndex &Unit, const FunctionDecl &Function,
                                const flow::Summary &Does) {
  Entries Keys;
  auto Add = [&](Effect Kind, const flow::Place &Target) {
    if (Target.Kind == flow::Root::Argument)
      Keys[std::string(nameOf(Kind))].insert(
          Target.Index ? std::to_string(Target.Index - 1) : "this");
  };
  auto TypeOf = [&](const flow::Place &Target) {
    return Target.Index && Target.Index <= Function.getNumParams()
               ? Function.getParamDecl(Target.Index - 1)->getType()
               : Unit.Context.getLValueReferenceType(Unit.Context.CharTy);
  };
  auto IsTask = [&](const flow::Place &Target) {
    return Unit.Kinds.holdsTasks(TypeOf(Target));
  };
  auto AddResult = [&](const flow::Place &Target) {
    Add(TypeOf(Target)->isReferenceType() && !Target.distance()
            ? Effect::Borrows
            : Effect::Returns,
        Target);
  };
  static const std::map<Op, Effect> Effects{{Op::Join, Effect::Joins},
                                            {Op::Detach, Effect::Detaches},
                                            {Op::HandOff, Effect::Posts},
                                            {Op::Resume, Effect::Resumes},
                                            {Op::InvokeOnce, Effect::Drops}};
  for (const auto &[What, Target] : Does.Effects) {
    if (auto Found = Effects.find(What.Kind);
        Found != Effects.end() && !What.Doubts)
      Add(Found->second, Target);
    if (What.Kind == Op::Lock || What.Kind == Op::Unlock)
      Keys["is"].emplace(nameOf(What.Kind == Op::Lock
                                    ? FunctionTrait::Locks
                                    : FunctionTrait::Unlocks));
  }
  for (const flow::Pointer &Each : Does.Result)
    AddResult(Each.Target);
  for (const flow::StoredPointers &Stored : Does.Stores)
    for (const flow::Pointer &Each : Stored.Held)
      if (Stored.Holder.root() == flow::Place::argument(0) && Each.Target.Index)
        Add(Effect::Stores, Each.Target);
  for (const flow::LeftTask &Task : Does.Tasks)
    for (const flow::Action &Each : Task.State.Does)
      if (Each.isNeed() && Task.Keeper.isLocal())
        AddResult(Each.On.Target);
      else if (Each.isNeed() && Task.State.is(flow::Stage::Detached) &&
               IsTask(Each.On.Target))
        Add(Effect::Detaches, Each.On.Target);
  if (Does.Drains || Does.Steps)
    Keys["is"].emplace(
        nameOf(Does.Drains ? FunctionTrait::Drains : FunctionTrait::Steps));
  return Keys;
}

std::vector<std::string> inferModels(UnitIndex &Unit, flow::Program &World) {
  std::set<std::string> Lines;
  auto IsWanted = [&](StringRef Name) {
    return matchesName(Unit.Options.InferModels, Name);
  };
  auto AddType = [&](QualType Type) {
    if (const CXXRecordDecl *Class = classOf(Type);
        Class && !Class->isLambda() && IsWanted(qualifiedName(*Class)))
      Lines.insert(modelOf("types", qualifiedName(*Class),
                           describeType(Unit, Type.getNonReferenceType())));
  };
  for (const FunctionDecl *Each : Unit.Surveyed.Functions) {
    if (const auto *Method = dyn_cast<CXXMethodDecl>(Each))
      AddType(Unit.Context.getCanonicalTagType(Method->getParent()));
    AddType(Each->getReturnType());
    for (const ParmVarDecl *Parameter : Each->parameters())
      AddType(Parameter->getType());
    if (IsWanted(qualifiedName(*Each)) && !isLambdaBody(*Each))
      if (const flow::Program::Entry *Found = World.analysed(Unit.keyOf(*Each)))
        Lines.insert(
            modelOf("functions", qualifiedName(*Each),
                    describeFunction(Unit, *Each, Found->Result->Effects)));
  }
  return {Lines.begin(), Lines.end()};
}

} // namespace awaitlens
