#include "Link/SharedState.h"

#include "Checks/Rules.h"
#include "llvm/ADT/STLExtras.h"
#include <set>

namespace awaitlens {
namespace {

using namespace flow;

/// Whether other functions can reach the container under the same name. An
/// argument's fields are left out: each caller may have an object of its own.
bool isShared(const Place &Container, const Function &Body,
              const Symbols &Names) {
  if (Container.sharedName() == Name::None)
    return false;
  std::string Key = Names.text(Container.sharedName());
  if (Key.starts_with("std::") || Key.ends_with(CaptureSuffix) ||
      Key.ends_with("()@"))
    return false;
  if (Container.isLocal())
    return Body.Locals[Container.Index].is(Local::SharedPointer);
  return Container.Kind == Root::Global ||
         Container.prefix(0) == Place::argument(0);
}

void addOnce(std::vector<Loan> &Known, const Loan &New) {
  if (llvm::none_of(Known, [&](const Loan &Each) {
        return std::tie(Each.Target, Each.Is, Each.Borrowed, Each.Change) ==
               std::tie(New.Target, New.Is, New.Borrowed, New.Change);
      }))
    Known.push_back(New);
}

class CallGraph {
public:
  using Fork = std::pair<Name, Name>;

  explicit CallGraph(const std::map<Name, SharingFunction> &Functions)
      : Functions(Functions) {
    for (const auto &[Key, Each] : Functions) {
      HasMain |= Each.Heading->is(Function::Main);
      for (const SharedUse::Callee &Callee : Each.Use.Callees)
        Callers[Callee.Key].push_back({Key, Callee.Forks});
    }
  }

  /// Whether the two functions can be shown to run in different tasks.
  bool interleave(Name Holder, const Loan &Held, Name Changer) {
    for (const Fork &First : selfOwnedForks(Holder))
      for (const Fork &Second : selfOwnedForks(Changer))
        if (First != Second)
          return true;
    // Two coroutines of a library's interface. Whoever lends a buffer to an
    // operation is usually promised that no other one starts.
    return !HasMain && Holder != Changer && !Held.is(Loan::Task) &&
           !Callers.contains(Holder) && !Callers.contains(Changer) &&
           is(Changer, Function::Coroutine);
  }

private:
  bool is(Name Key, Marks Trait) const {
    return Functions.at(Key).Heading->is(Trait);
  }

  /// The tasks that lead to a function and keep their object alive themselves.
  /// No caller has a loan on that object, so no caller sees them meet.
  const std::set<Fork> &selfOwnedForks(Name Start) {
    auto [Entry, Added] = Forks.try_emplace(Start);
    std::set<Name> Seen{Start};
    for (std::vector<Name> Pending{Start}; Added && !Pending.empty();) {
      Name Callee = Pending.back();
      Pending.pop_back();
      auto Found = Callers.find(Callee);
      if (Found == Callers.end())
        continue;
      for (auto [Caller, IsFork] : Found->second)
        if (!IsFork && Seen.insert(Caller).second)
          Pending.push_back(Caller);
        else if (IsFork && (is(Caller, Function::SharesThis) ||
                            is(Callee, Function::SharesThis)))
          Entry->second.emplace(Caller, Callee);
    }
    return Entry->second;
  }

  const std::map<Name, SharingFunction> &Functions;
  std::map<Name, std::vector<SharedUse::Callee>> Callers;
  std::map<Name, std::set<Fork>> Forks;
  bool HasMain = false;
};

} // namespace

SharedUse findSharedUse(const Function &Body, const Analysis &Flow,
                        const Symbols &Names) {
  SharedUse Use;
  Marks Guarded = Body.is(Function::TakesAsyncMutex) ? Loan::Guarded : 0;
  auto Keyed = [](Loan Each, const Place &Container) {
    Each.Target = {Root::Global, 0, Container.sharedName()};
    return Each;
  };
  for (const Observation &Seen : Flow.Observations) {
    Loan Each = Seen.Subject;
    Each.Is |= Guarded;
    if (Seen.What == Observation::Kind::Changed &&
        !Body.is(Function::Structor) && isShared(Each.Target, Body, Names))
      addOnce(Use.Changes, Keyed(Each, Each.Target));
    if (Seen.What != Observation::Kind::HeldUsed ||
        !Body.is(Function::Reported))
      continue;
    Each.Coroutine = Body.Label;
    if (!Each.is(Loan::Task) || !Each.Used)
      Each.Used = Body.Events[Seen.At].Where;
    Each.Is &= Loan::Task | Loan::Iterator | Doubt::Any | Loan::Guarded;
    for (Place Inner = Each.held(); Inner.isOwned();) {
      Place Container = Inner.innermostOwner();
      if (isShared(Container, Body, Names))
        addOnce(Use.Holds, Keyed(Each, Container));
      Each.Is &= ~Loan::Iterator;
      Inner = Container;
    }
  }
  for (const Event &Each : Body.Events)
    if (Each.Kind == Op::Call && Each.Label != Name::None)
      Use.Callees.push_back({Each.Label, Each.is(Event::Forks)});
  llvm::sort(Use.Callees);
  Use.Callees.erase(llvm::unique(Use.Callees), Use.Callees.end());
  return Use;
}

std::vector<Finding>
checkSharedState(const std::map<Name, SharingFunction> &Functions,
                 const Symbols &Names) {
  std::map<Name, std::vector<std::pair<Name, const Loan *>>> Changes;
  for (const auto &[Key, Each] : Functions)
    for (const Loan &Change : Each.Use.Changes)
      Changes[Change.Target.Key].emplace_back(Key, &Change);

  CallGraph Graph(Functions);
  std::vector<Finding> Findings;
  for (const auto &[Holder, Each] : Functions)
    for (const Loan &Held : Each.Use.Holds) {
      std::optional<Finding> Best;
      for (auto [Changer, Change] : Changes[Held.Target.Key]) {
        if (Change->is(Loan::Iterator) && !Held.is(Loan::Iterator))
          continue;
        Loan Rival = *Change;
        if ((Held.is(Loan::Guarded) && Change->is(Loan::Guarded)) ||
            !Graph.interleave(Holder, Held, Changer))
          Rival.Is |= Doubt::TakesTurns;
        Finding Found = unstableBorrow(
            Held, Rival, sourceName(Held.Target.Key, Names), Names);
        Found.Signature = signatureOf(*Each.Heading, Names);
        // A coroutine that removes what it has just used is no rival of its
        // own.
        if (Found.Strict && Changer == Holder)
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
