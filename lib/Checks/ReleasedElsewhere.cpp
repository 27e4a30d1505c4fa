// dangling-argument, where the task starts in one callback and its object ends
// in another.
#include "Checks/Callers.h"
#include "llvm/ADT/STLExtras.h"

namespace awaitlens {

using namespace flow;

static Finding tell(const Orphan &Task, const Disposal &End,
                    const Function &Starter, const Symbols &Names) {
  std::string Class = Names.className(Task.Class);
  std::string Who = describeCoroutine(Task.Told.Coroutine, Names);
  Finding Found{
      .Where = Names.location(Task.Started),
      .Kind = Rule::DanglingArgument,
      .Subject = Class,
      .Message =
          Who + " uses its " + quoted(Class) +
          (Task.Told.Suspended
               ? " after a suspension, during which other code can destroy that"
               : " after it has made an owner let go of that"),
      .Function = Names.text(Task.Starter),
      .Advice = "have the coroutine hold an owning pointer, or end "
                "it before the owner lets go",
      .Signature = signatureOf(Starter, Names),
      .Macros = Names.macrosOf(Task.Started)};
  addDoubts(Found, Task.Doubts | End.Doubts);
  addNote(Found, NoteRole::Suspension, Task.Told.Suspended,
          "it is suspended here, and nothing keeps the object alive", Names);
  addNote(Found, NoteRole::Death, End.Where,
          "an owner lets go of such an object here", Names);
  addNote(Found, NoteRole::Use, Task.Told.Used,
          "when it goes on, it uses the object here", Names);
  return Found;
}

/// Where one of a task's own functions goes on with its object, after it has
/// led to the disposal in Disposer.
static Site useAfter(Name Disposer, const Disposal &End,
                     const std::set<Name> &Own, const Callers &Graph,
                     llvm::function_ref<bool(Name)> IsItsClass) {
  std::set<Name> Leading = Graph.taskOf(Disposer);
  for (Name Key : Own) {
    const SharedUse &Use = Graph.functions().at(Key).Use;
    if (!Leading.contains(Key) || !IsItsClass(Use.Class))
      continue;
    if (Key == Disposer && End.NextUse)
      return End.NextUse;
    for (const SharedUse::Callee &Each : Use.Callees)
      if (Each.NextUse && !Each.Forks && !Each.IsCallback &&
          Leading.contains(Each.Key))
        return Each.NextUse;
  }
  return {};
}

std::vector<Finding> checkReleasedElsewhere(Callers &Graph,
                                            const Symbols &Names,
                                            const ToldStories &Told) {
  const SharingFunctions &Functions = Graph.functions();
  std::map<Name, std::vector<std::pair<Name, const Disposal *>>> Disposals;
  std::set<Name> Settled, Joined;
  std::map<Name, std::set<Site>> Polls;
  std::map<Site, std::vector<Name>> Defined;
  for (const auto &[Key, Each] : Functions) {
    for (const Disposal &End : Each.Use.Disposals)
      Disposals[End.Class].emplace_back(Key, &End);
    Settled.insert(Each.Use.Settles);
    Joined.insert(Each.Use.Joins.begin(), Each.Use.Joins.end());
    if (Each.Use.Polls)
      Polls[Each.Use.Class].insert(Each.Heading->Where);
    Defined[Each.Heading->Where].push_back(Key);
  }
  std::map<Site, Finding> Best;
  for (const auto &[StarterKey, Starter] : Functions)
    for (const Orphan &Task : Starter.Use.Orphans) {
      auto IsItsClass = [&](Name Each) {
        return Names.areRelated(Each, Task.Class);
      };
      if (Task.Class == Name::None || Joined.contains(Task.Keeper) ||
          llvm::any_of(Settled, IsItsClass) ||
          (Task.IsInParameter && Graph.isCalled(StarterKey) &&
           !Graph.isCallback(StarterKey)))
        continue;
      // The task may let go of its object itself. So may code that has waited
      // for the object, if that can wait for the task.
      std::set<Name> Own;
      for (Name Each : Defined[Task.Told.Defined])
        Own.merge(Graph.taskOf(Each));
      bool IsAwaited =
          Task.IsEnrolled || llvm::any_of(Polls, [&](const auto &Each) {
            return IsItsClass(Each.first) &&
                   Each.second != std::set{Task.Told.Defined};
          });
      auto IsItsWait = [&](const SharedUse::Callee &Each) {
        auto Found = Functions.find(Each.Key);
        return !Each.Forks && Found != Functions.end() &&
               Found->second.Use.Waits && IsItsClass(Found->second.Use.Class);
      };
      // Tasks that each keep their object alive do not wait for one another.
      auto IsInOrder = [&](Name Key) {
        const SharedUse &Use = Functions.at(Key).Use;
        return Own.contains(Key) ||
               (IsAwaited && (llvm::any_of(Use.Consults, IsItsClass) ||
                              (llvm::any_of(Use.Callees, IsItsWait) &&
                               Graph.selfOwnedForks(Key).empty())));
      };
      for (Name Class : llvm::make_filter_range(
               llvm::make_first_range(Disposals), IsItsClass))
        for (auto [Key, End] : Disposals.at(Class)) {
          if (Told.hasDeathIn(Names.text(Task.Told.Coroutine),
                              Names.location(End->Where)))
            continue;
          Orphan Left = Task;
          if (!Graph.isReached(Key, /*InTask=*/false, IsInOrder)) {
            Left.Told = {.Used = useAfter(Key, *End, Own, Graph, IsItsClass),
                         .Coroutine = Task.Told.Coroutine};
            // A helper that deletes anything of a base class may be given
            // another object.
            if (!Left.Told.Used ||
                (Class != Task.Class && End->Owner == Name::None))
              continue;
          }
          // An assignment in a callback is no part of setting up.
          Disposal Ended = *End;
          if (Graph.isPastSetUp(Key, End->Comes, IsInOrder))
            Ended.Doubts &= ~Doubt::MayBeFirst;
          if (Task.Owner != Name::None && Task.Owner != End->Owner &&
              (!End->IsPart || Starter.Heading->is(Function::SharesThis)))
            Ended.Doubts |= Doubt::OtherOwner;
          Finding Found = tell(Left, Ended, *Starter.Heading, Names);
          Finding &Known = Best.try_emplace(Task.Started, Found).first->second;
          Known = std::min(Known, Found);
        }
    }
  auto All = llvm::make_second_range(Best);
  return {All.begin(), All.end()};
}

} // namespace awaitlens
