// unstable-borrow, where no one function starts both tasks.
#include "Checks/Callers.h"
#include "llvm/ADT/STLExtras.h"

namespace awaitlens {

using namespace flow;

namespace {

class Rivalry {
public:
  explicit Rivalry(const SharingFunctions &Functions)
      : Functions(Functions), Graph(Functions) {
    for (const auto &[Key, Each] : Functions)
      for (const Orphan &Left : Each.Use.Orphans)
        if (Left.Container != Name::None && !Left.Doubts)
          Starters[Left.Container].insert(Key);
  }

  /// Whether the two functions can be shown to run in different tasks.
  bool interleave(Name Holder, const Access &Held, Name Changer,
                  const Access &Changed) {
    for (const Callers::Fork &First : Graph.selfOwnedForks(Holder))
      for (const Callers::Fork &Second : Graph.selfOwnedForks(Changer))
        if (First != Second)
          return true;
    // Two coroutines of a library's interface. Whoever lends a buffer to an
    // operation is usually promised that no other one starts.
    if (!Graph.hasMain() && Holder != Changer && !Held.IsLent &&
        !Graph.isCalled(Holder) && !Graph.isCalled(Changer) &&
        Functions.at(Changer).Heading->is(Function::Coroutine))
      return true;
    return changesUnderOrphan(Holder, Changer, Changed) ||
           removesInCallback(Holder, Changer, Changed);
  }

  /// Callbacks have no order, so one may come while a forked task waits.
  bool removesInCallback(Name Holder, Name Changer, const Access &Changed) {
    std::set<Name> Own = Graph.taskOf(Holder);
    return (removes(Changed.How) || resets(Changed.How)) &&
           llvm::any_of(Own, [&](Name Each) { return Graph.isForked(Each); }) &&
           Graph.isCalledBack(Changer,
                              [&](Name Each) { return Own.contains(Each); });
  }

private:
  /// The holder runs on by itself, so whatever else runs may meet it.
  bool changesUnderOrphan(Name Holder, Name Changer, const Access &Changed) {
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
    return !Started.empty() && Changed.How != Change::Reset &&
           Graph.isReached(Changer, !removes(Changed.How), [&](Name Each) {
             return Own.contains(Each) || Started.contains(Each);
           });
  }

  const SharingFunctions &Functions;
  Callers Graph;
  /// By container: who leaves a task running that holds a borrow from it.
  std::map<Name, std::set<Name>> Starters;
};

} // namespace

std::vector<Finding> checkSharedState(const SharingFunctions &Functions,
                                      const Symbols &Names) {
  std::map<Name, std::vector<std::pair<Name, const Access *>>> Changes;
  for (const auto &[Key, Each] : Functions)
    for (const Access &Changed : Each.Use.Changes)
      Changes[Changed.Container].emplace_back(Key, &Changed);

  Rivalry Graph(Functions);
  std::vector<Finding> Findings;
  for (const auto &[Holder, Each] : Functions)
    for (const Access &Held : Each.Use.Holds) {
      std::optional<Finding> Best;
      for (auto [Changer, Changed] : Changes[Held.Container]) {
        if ((Changed->How == Change::Iterators && !Held.IsIterator) ||
            (Changed->How != Change::Emptied && Held.IsPresence) ||
            (Held.IsInArgument &&
             !Graph.removesInCallback(Holder, Changer, *Changed)))
          continue;
        // The instantiations of a template are one function.
        bool IsOwnChange =
            Functions.at(Changer).Heading->Where == Each.Heading->Where;
        Access Rival = *Changed;
        if ((Held.IsGuarded && Rival.IsGuarded) ||
            (IsOwnChange && Rival.How == Change::Erased) ||
            !Graph.interleave(Holder, Held, Changer, Rival))
          Rival.Doubts |= Doubt::TakesTurns;
        Finding Found = unstableBorrow(Held, Rival,
                                       Names.sourceName(Held.Container), Names);
        Found.Signature = signatureOf(*Each.Heading, Names);
        // A coroutine that removes what it has just used is no rival of its
        // own.
        if (Found.Strict && IsOwnChange)
          continue;
        if (!Best || Found < *Best)
          Best = std::move(Found);
      }
      if (Best)
        Findings.push_back(std::move(*Best));
    }
  return Findings;
}

} // namespace awaitlens
