// unstable-borrow, where no one function starts both tasks.
#include "Checks/Callers.h"
#include "llvm/ADT/STLExtras.h"

namespace awaitlens {

using namespace flow;

namespace {

/// Both are known, and no object has the one and the other.
bool areUnrelated(Name Left, Name Right, const Symbols &Names) {
  return Left != Name::None && Right != Name::None &&
         !Names.areRelated(Left, Right);
}

class Rivalry {
public:
  Rivalry(Callers &Graph, const Symbols &Names)
      : Functions(Graph.functions()), Graph(Graph), Names(Names) {
    for (const auto &[Key, Each] : Functions)
      for (const Orphan &Left : Each.Use.Orphans)
        if (Left.Container != Name::None && !Left.Doubts)
          Starters[Left.Container].insert(Key);
  }

  /// Whether the two functions can be shown to run in different tasks.
  bool interleave(Name Holder, const Access &Held, Name Changer,
                  const Access &Changed) {
    if (Held.By == Keeper::Resumer)
      return true;
    if (Held.By == Keeper::LeftTask)
      return Graph.isCalledBack(Changer, [](Name) { return false; }) ||
             Graph.hasManyRuns(Changer);
    for (const Callers::Fork &First : Graph.selfOwnedForks(Holder))
      for (const Callers::Fork &Second : Graph.selfOwnedForks(Changer))
        if (areAlike(First, Second, Holder, Changer)
                ? isContended(Holder, Held.Container)
                : !setUpApart(First, Second, Holder, Changer, Changed))
          return true;
    // Two coroutines of a library's interface. Whoever lends a buffer to an
    // operation is usually promised that no other one starts.
    if (!Graph.hasMain() && Holder != Changer && !Held.IsLent &&
        !Graph.isCalled(Holder) && isUncalledCoroutine(Changer))
      return true;
    // A walk meets any element that another task erases, unless it is part of
    // shutting down.
    if (Held.Walks && Changed.How == Change::Erased &&
        !clears(Holder, Held.Container) &&
        Graph.isReached(Changer, /*InTask=*/true,
                        isAmong(Graph.taskOf(Holder))))
      return true;
    if (Changed.How == Change::Erased && areInTwoHandlers(Holder, Changer))
      return true;
    // Many tasks and one object. Each task may well have its own element.
    if (!Held.IsLent && Changed.How != Change::Erased && !resets(Changed.How) &&
        Graph.isMadeOnce(Held.Class) && Graph.hasManyRuns(Holder) &&
        Graph.hasManyRuns(Changer))
      return true;
    return changesUnderOrphan(Holder, Held, Changer, Changed) ||
           changesInCallback(Holder, Held, Changer, Changed);
  }

  /// Callbacks have no order, so one may come while a forked task waits.
  bool changesInCallback(Name Holder, const Access &Held, Name Changer,
                         const Access &Changed) {
    // A buffer is usually filled by a handler before it is sent.
    if (Held.IsLent && !removes(Changed.How) && !resets(Changed.How))
      return false;
    std::set<Name> Own = Graph.taskOf(Holder);
    return llvm::any_of(Own, [&](Name Each) { return Graph.isForked(Each); }) &&
           Graph.isCalledBack(Changer, isAmong(Own));
  }

private:
  /// A lambda coroutine that nothing here calls is run by a library, whenever
  /// its event comes.
  bool areInTwoHandlers(Name Holder, Name Changer) const {
    auto IsHandler = [&](Name Each) {
      return isUncalledCoroutine(Each) &&
             Functions.at(Each).Heading->is(Function::Lambda);
    };
    std::set<Name> Own = Graph.taskOf(Holder);
    return llvm::any_of(Own, IsHandler) &&
           llvm::any_of(Graph.taskOf(Changer),
                        [&, IsOwn = isAmong(Own)](Name Each) {
                          return IsHandler(Each) && !IsOwn(Each);
                        });
  }

  bool clears(Name Key, Name Container) const {
    return llvm::any_of(Functions.at(Key).Use.Changes, [&](const Access &Each) {
      return Each.Container == Container && Each.How == Change::Cleared;
    });
  }

  bool isContended(Name Holder, Name Container) const {
    return llvm::any_of(Graph.taskOf(Holder), [&](Name Each) {
      return llvm::is_contained(Functions.at(Each).Use.Contended, Container);
    });
  }

  Name classOf(Callers::Fork Task) const {
    Name Own = Functions.at(Task.second).Use.Class;
    return Own == Name::None ? Functions.at(Task.first).Use.Class : Own;
  }

  /// Tasks of two classes that each do both things are like two runs of one
  /// task, which usually have an object each.
  bool areAlike(Callers::Fork Holding, Callers::Fork Changing, Name Holder,
                Name Changer) {
    return Holding == Changing ||
           (areUnrelated(classOf(Holding), classOf(Changing), Names) &&
            Graph.selfOwnedForks(Changer).contains(Holding) &&
            Graph.selfOwnedForks(Holder).contains(Changing));
  }

  /// A task that both fills an owner and uses it sets that up for itself, and
  /// for the tasks of other classes that it hands it to. So does one that goes
  /// on to start the holder.
  bool setUpApart(Callers::Fork Holding, Callers::Fork Changing, Name Holder,
                  Name Changer, const Access &Changed) {
    bool FillsOnce = Changed.Comes.When < Changed.Comes.Replaces;
    return Changed.How == Change::Reset &&
           classOf(Holding) != classOf(Changing) &&
           (Graph.selfOwnedForks(Changer).contains(Holding) ||
            Graph.leadsTo(Changer, Holding.first) ||
            (FillsOnce && Graph.selfOwnedForks(Holder).contains(Changing)));
  }

  /// The instantiations of a template are one function.
  std::function<bool(Name)> isAmong(const std::set<Name> &Keys) const {
    std::set<Site> Written;
    for (Name Each : Keys)
      Written.insert(Functions.at(Each).Heading->Where);
    return [this, Written](Name Each) {
      return Written.contains(Functions.at(Each).Heading->Where);
    };
  }

  bool isUncalledCoroutine(Name Key) const {
    return !Graph.isCalled(Key) &&
           Functions.at(Key).Heading->is(Function::Coroutine);
  }

  /// The holder runs on by itself, so whatever else runs may meet it.
  bool changesUnderOrphan(Name Holder, const Access &Held, Name Changer,
                          const Access &Changed) {
    std::set<Name> Own = Graph.taskOf(Holder);
    std::set<Name> Started;
    for (Name Starter : Starters[Changed.Container])
      if (llvm::any_of(Functions.at(Starter).Use.Callees,
                       [&](const SharedUse::Callee &Each) {
                         return Each.Forks && Own.contains(Each.Key);
                       }))
        Started.insert(Starter);
    // Of a task that owns its object, it is not known who else has that.
    if (removes(Changed.How))
      for (const Callers::Fork &Each : Graph.selfOwnedForks(Holder))
        Started.insert(Each.first);
    if (Started.empty())
      return false;
    auto IsInOrder = [&, IsOwn = isAmong(Own)](Name Each) {
      return IsOwn(Each) || Started.contains(Each) ||
             (Held.IsLent && isUncalledCoroutine(Each) &&
              !Functions.at(Each).Heading->is(Function::Lambda));
    };
    return Changed.How == Change::Reset
               ? Graph.isPastSetUp(Changer, Changed.Comes, IsInOrder)
               : Graph.isReached(Changer, !removes(Changed.How), IsInOrder);
  }

  const SharingFunctions &Functions;
  Callers &Graph;
  const Symbols &Names;
  /// By container: who leaves a task running that holds a borrow from it.
  std::map<Name, std::set<Name>> Starters;
};

/// A borrow lies in each of the owners around it, and may be taken in steps.
bool repeats(const Finding &New, Name Outer, const Finding &Told,
             const Symbols &Names) {
  auto Share = [&](NoteRole Role) {
    const Note *Mine = New.note(Role), *Theirs = Told.note(Role);
    return Mine && Theirs && Mine->Where == Theirs->Where;
  };
  if (Told.Strict)
    return false;
  if (New.Subject == Told.Subject)
    return Share(NoteRole::Use) || Share(NoteRole::Death);
  return (Outer != Name::None && Told.Subject == Names.sourceName(Outer)) ||
         (New.Where == Told.Where && Share(NoteRole::Use));
}

} // namespace

std::vector<Finding> checkSharedState(Callers &Graph, const Symbols &Names) {
  const SharingFunctions &Functions = Graph.functions();
  std::map<Name, std::vector<std::pair<Name, const Access *>>> Changes;
  for (const auto &[Key, Each] : Functions)
    for (const Access &Changed : Each.Use.Changes)
      Changes[Changed.Container].emplace_back(Key, &Changed);

  // Code that changes such a container without the lock is most likely setting
  // up.
  std::set<Name> Guarded;
  for (const auto &[Container, All] : Changes)
    for (auto [Changer, Changed] : All)
      if (Changed->IsGuarded || Graph.isCalledUnderLock(Changer))
        Guarded.insert(Container);

  Rivalry Rivals(Graph, Names);
  std::vector<Finding> Findings;
  for (const auto &[Holder, Each] : Functions) {
    size_t First = Findings.size();
    std::vector<Access> Holds = Each.Use.Holds;
    std::ranges::stable_partition(
        Holds, [](const Access &Held) { return Held.Outer == Name::None; });
    for (const Access &Held : Holds) {
      std::optional<Finding> Best;
      bool BestRemoves = false;
      for (auto [Changer, Changed] : Changes[Held.Container]) {
        if ((Changed->How == Change::Iterators && !Held.IsIterator) ||
            (Changed->How == Change::Moved && Held.IsIndirect) ||
            (Changed->How != Change::Emptied && Held.IsPresence) ||
            areUnrelated(Held.Class, Changed->Class, Names) ||
            (Changed->Within != Name::None && Changed->Within != Held.Within) ||
            (Held.By == Keeper::Resumer && !Graph.isAwaitedAgain(Changer)) ||
            (Held.By == Keeper::LeftTask && Changed->How != Change::All &&
             Changed->How != Change::Moved) ||
            (Held.IsInArgument &&
             !Rivals.changesInCallback(Holder, Held, Changer, *Changed)))
          continue;
        // The instantiations of a template are one function.
        bool IsOwnChange =
            Functions.at(Changer).Heading->Where == Each.Heading->Where;
        Access Rival = *Changed;
        if ((Held.IsGuarded && Guarded.contains(Held.Container)) ||
            (IsOwnChange && Rival.How == Change::Erased) ||
            !Rivals.interleave(Holder, Held, Changer, Rival))
          Rival.Doubts |= Doubt::TakesTurns;
        // Nothing shows that the one assignment to such an owner comes twice.
        if (!IsOwnChange && Changes[Held.Container].size() == 1 &&
            Rival.Comes.When < Rival.Comes.Replaces &&
            Rival.Comes.Replaces == Timing::Repeated &&
            !Graph.isCalledTwice(Changer))
          Rival.Doubts |= Doubt::MayBeFirst;
        if (!IsOwnChange && Graph.passesGate(Holder, Rival.Gate))
          Rival.Doubts |= Doubt::MayHaveRun;
        Finding Found = unstableBorrow(Held, Rival,
                                       Names.sourceName(Held.Container), Names);
        Found.Signature = signatureOf(*Each.Heading, Names);
        // A coroutine that removes what it has just used is no rival of its
        // own.
        if (Found.Strict && IsOwnChange && (removes(Rival.How) || Held.IsLent))
          continue;
        // A removal is the likelier cause: any other change may be setting up.
        bool Removes = removes(Rival.How);
        if (!Best ||
            std::forward_as_tuple(Found.Strict, !Removes, Found) <
                std::forward_as_tuple(Best->Strict, !BestRemoves, *Best)) {
          Best = std::move(Found);
          BestRemoves = Removes;
        }
      }
      if (Best && llvm::none_of(llvm::drop_begin(Findings, First),
                                [&](const Finding &Told) {
                                  return repeats(*Best, Held.Outer, Told,
                                                 Names);
                                }))
        Findings.push_back(std::move(*Best));
    }
  }
  return Findings;
}

} // namespace awaitlens
