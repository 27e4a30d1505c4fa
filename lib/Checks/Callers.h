// Who calls whom in the whole project, and which calls start a task of their
// own.
#ifndef AWAITLENS_CHECKS_CALLERS_H
#define AWAITLENS_CHECKS_CALLERS_H

#include "Checks/SharedUse.h"
#include "Checks/ToldStories.h"
#include <set>

namespace awaitlens {

class Callers {
public:
  /// A caller, and the callee whose task it does not await on the spot.
  using Fork = std::pair<flow::Name, flow::Name>;

  explicit Callers(const SharingFunctions &Functions);

  const SharingFunctions &functions() const { return Functions; }
  bool hasMain() const { return HasMain; }
  bool isCalled(flow::Name Key) const { return Edges.contains(Key); }
  /// The tasks that lead to a function and keep their object alive themselves.
  /// No caller borrows that object, so no caller sees them meet.
  const std::set<Fork> &selfOwnedForks(flow::Name Start);
  /// The function, and those that wait while it runs.
  std::set<flow::Name> taskOf(flow::Name Start) const;
  /// Whether some way into the program reaches Start through no destructor and
  /// no function that IsBlocked. With InTask, it must begin with a task or a
  /// callback, as opposed to code that may be setting up.
  bool isReached(flow::Name Start, bool InTask,
                 llvm::function_ref<bool(flow::Name)> IsBlocked) const;
  /// As isReached with InTask, but a task that was forked once is setting up
  /// for a while. Comes is of the assignment in Start.
  bool isPastSetUp(flow::Name Start, Occasion Comes,
                   llvm::function_ref<bool(flow::Name)> IsBlocked) const;
  /// Whether a callback leads to Start, by a way as for isReached.
  bool isCalledBack(flow::Name Start,
                    llvm::function_ref<bool(flow::Name)> IsBlocked) const;
  /// Whether one chain of calls from `main` makes all the objects of the class.
  bool isMadeOnce(flow::Name Class) const;
  /// Whether a loop, or two calls, lead to it on one object. Callbacks do not
  /// count.
  bool isCalledTwice(flow::Name Key) const;
  /// Whether the function's task is forked again and again.
  bool hasManyRuns(flow::Name Key) const;
  /// Whether a coroutine gets there through an await that it repeats.
  bool isAwaitedAgain(flow::Name Key) const;
  /// Whether From calls or starts To, however indirectly.
  bool leadsTo(flow::Name From, flow::Name To) const;
  /// Whether the function's task, or code that starts it, is counted at the
  /// gate.
  bool passesGate(flow::Name Key, flow::Name Gate) const;
  /// Whether a direct caller takes an async mutex.
  bool isCalledUnderLock(flow::Name Key) const;
  bool isForked(flow::Name Key) const;
  bool isCallback(flow::Name Key) const;

private:
  /// Whether a loop or a callback leads to it.
  bool recurs(flow::Name Key) const;
  /// The outermost function that leads here by calls which each happen once.
  flow::Name climbSingleCalls(flow::Name Key) const;
  /// Whether the call comes when the program's event loop has run its last.
  bool isShutdown(const SharedUse::Callee &Caller) const;
  /// Whether Matches holds for Start or for a function that leads to it.
  bool anyCaller(flow::Name Start,
                 llvm::function_ref<bool(flow::Name)> IsBlocked,
                 llvm::function_ref<bool(flow::Name)> Matches,
                 llvm::function_ref<bool(const SharedUse::Callee &)> Follows =
                     nullptr) const;
  bool is(flow::Name Key, flow::Flags Wanted) const {
    return Functions.at(Key).Heading->is(Wanted);
  }
  llvm::ArrayRef<SharedUse::Callee> of(flow::Name Key) const;

  const SharingFunctions &Functions;
  std::map<flow::Name, std::vector<SharedUse::Callee>> Edges;
  std::map<flow::Name, std::set<Fork>> Forks;
  /// By class.
  std::multimap<flow::Name, flow::Name> Constructors;
  bool HasMain = false;
};

/// Pairs a borrow of a field or a global with a change to it by another task,
/// where no one function starts both.
std::vector<Finding> checkSharedState(Callers &Graph,
                                      const flow::Symbols &Names);
/// Pairs a task that relies on an object with code that destroys such objects.
std::vector<Finding> checkReleasedElsewhere(Callers &Graph,
                                            const flow::Symbols &Names,
                                            const ToldStories &Told);
/// Pairs a waiting task in a field with code that empties that field.
std::vector<Finding> checkCancelledElsewhere(Callers &Graph,
                                             const flow::Symbols &Names,
                                             const ToldStories &Told);

} // namespace awaitlens

#endif
