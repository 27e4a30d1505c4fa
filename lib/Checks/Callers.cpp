#include "Checks/Callers.h"

namespace awaitlens {

using namespace flow;

Callers::Callers(const SharingFunctions &Functions) : Functions(Functions) {
  auto AddCallsOf = [&](Name Key, const SharedUse &Use) {
    for (const SharedUse::Callee &Callee : Use.Callees)
      Edges[Callee.Key].push_back(Callee.with(Key));
  };
  for (const auto &[Key, Each] : Functions) {
    HasMain |= Each.Heading->is(Function::Main);
    if (is(Key, Function::Structor) &&
        !is(Key, Function::Destructor | Function::Unused) &&
        Each.Use.Class != Name::None)
      Constructors.emplace(Each.Use.Class, Key);
    if (!is(Key, Function::Adapter))
      AddCallsOf(Key, Each.Use);
  }
  // What only a library calls through an adapter has no caller here.
  for (const auto &[Key, Each] : Functions)
    if (is(Key, Function::Adapter) && isCalled(Key))
      AddCallsOf(Key, Each.Use);
}

llvm::ArrayRef<SharedUse::Callee> Callers::of(Name Key) const {
  auto Found = Edges.find(Key);
  if (Found == Edges.end())
    return {};
  return Found->second;
}

std::set<Name> Callers::taskOf(Name Start) const {
  std::set<Name> Seen{Start};
  for (llvm::SmallVector<Name> Pending{Start}; !Pending.empty();)
    for (const SharedUse::Callee &Caller : of(Pending.pop_back_val()))
      if (!Caller.Forks && Seen.insert(Caller.Key).second)
        Pending.push_back(Caller.Key);
  return Seen;
}

const std::set<Callers::Fork> &Callers::selfOwnedForks(Name Start) {
  auto [Entry, Added] = Forks.try_emplace(Start);
  if (Added)
    for (Name Callee : taskOf(Start))
      for (const SharedUse::Callee &Caller : of(Callee))
        if (Caller.Forks && (is(Caller.Key, Function::SharesThis) ||
                             is(Callee, Function::SharesThis)))
          Entry->second.emplace(Caller.Key, Callee);
  return Entry->second;
}

bool Callers::isCalledUnderLock(Name Key) const {
  return llvm::any_of(of(Key), [&](const SharedUse::Callee &Caller) {
    return !Caller.Forks && is(Caller.Key, Function::TakesAsyncMutex);
  });
}

bool Callers::isForked(Name Key) const {
  return llvm::any_of(of(Key), std::mem_fn(&SharedUse::Callee::Forks));
}

bool Callers::isCallback(Name Key) const {
  return llvm::any_of(of(Key), std::mem_fn(&SharedUse::Callee::IsCallback));
}

bool Callers::anyCaller(
    Name Start, llvm::function_ref<bool(Name)> IsBlocked,
    llvm::function_ref<bool(Name)> Matches,
    llvm::function_ref<bool(const SharedUse::Callee &)> Follows) const {
  std::set<Name> Seen{Start};
  for (llvm::SmallVector<Name> Pending{Start}; !Pending.empty();) {
    Name Next = Pending.pop_back_val();
    // Only a library has callers that are not in the project.
    if (is(Next, Function::Structor | when(HasMain, Function::Unused)) ||
        IsBlocked(Next))
      continue;
    if (Matches(Next))
      return true;
    for (const SharedUse::Callee &Caller : of(Next))
      if (!isShutdown(Caller) && (!Follows || Follows(Caller)) &&
          Seen.insert(Caller.Key).second)
        Pending.push_back(Caller.Key);
  }
  return false;
}

bool Callers::isReached(Name Start, bool InTask,
                        llvm::function_ref<bool(Name)> IsBlocked) const {
  return anyCaller(Start, IsBlocked, [&](Name Each) {
    return isCalled(Each)
               ? isForked(Each) || isCallback(Each)
               : !InTask || is(Each, Function::Lambda | Function::Coroutine);
  });
}

bool Callers::leadsTo(Name From, Name To) const {
  return anyCaller(
      To, [](Name) { return false; }, [&](Name Each) { return Each == From; });
}

bool Callers::isAwaitedAgain(Name Key) const {
  return anyCaller(
      Key, [&](Name Each) { return is(Each, Function::Coroutine); },
      [&](Name Each) {
        return is(Each, Function::AwaitSuspend) &&
               llvm::any_of(of(Each), [&](const SharedUse::Callee &Caller) {
                 return is(Caller.Key, Function::Coroutine);
               });
      });
}

bool Callers::passesGate(Name Key, Name Gate) const {
  auto Counts = [&](Name Each) {
    return llvm::is_contained(Functions.at(Each).Use.Gates, Gate);
  };
  return Gate != Name::None && llvm::any_of(taskOf(Key), [&](Name Each) {
           return Counts(Each) ||
                  llvm::any_of(of(Each), [&](const SharedUse::Callee &Caller) {
                    return Counts(Caller.Key);
                  });
         });
}

bool Callers::isCalledBack(Name Start,
                           llvm::function_ref<bool(Name)> IsBlocked) const {
  return anyCaller(Start, IsBlocked,
                   [&](Name Each) { return isCallback(Each); });
}

} // namespace awaitlens
