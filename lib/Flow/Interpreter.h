// Follows every loan through one function, to a fixed point.
#ifndef AWAITLENS_FLOW_INTERPRETER_H
#define AWAITLENS_FLOW_INTERPRETER_H

#include "Flow/Memory.h"
#include "Flow/Program.h"
#include <set>

namespace awaitlens::flow {

class Interpreter {
public:
  Interpreter(const Program &World, const Function &Body)
      : World(World), Body(Body) {}
  Analysis run();

private:
  // Solver.cpp
  std::vector<EventId> findLeaders();
  bool walkFrom(EventId Leader);
  bool flowTo(EventId Target, Memory State);
  bool isOverBudget() const { return StepsTaken > LastStep; }
  void giveUp();

  // Interpreter.cpp
  Loans evaluate(const Event &Current);
  Loans input(const Event &Current, size_t Position) const;
  void store(const Loans &Pointers, const Loans &Stored, bool Replaces);
  void endLocal(LocalId Id);
  void exitFunction();
  void summariseExit();

  // Effects.cpp
  void perform(const CallEffect &Effect, const Loans &Subjects);
  void passOn(const CallEffect &Effect, const Loans &Subjects);
  void use(const Loans &Pointers);
  void need(const Loan &Used);
  void kill(const Place &Ended, Marks Doubts = 0,
            llvm::function_ref<bool(const Loan &)> Spared = nullptr);
  void release(const Place &Holder, Marks Spared, EventId Storer = 0);
  void invalidate(const Loan &Change, const Loans &Awaited);
  void changeContainers(const CallEffect &Effect, const Loans &Containers);
  void moveFrom(const Loans &Pointers, bool Abandons);
  void unlock(llvm::function_ref<bool(const Place &)> Released);
  void handOff(const Loans &Given, Marks Doubts);

  // Suspensions.cpp
  Loans suspend(const Event &Current);
  void noteLocks(const Loans &Awaiter, const Loans &Awaited);
  void crossSuspension(const Suspension &Point);
  void doubtWakers(const Loans &Awaiter, const Loans &Awaited);
  void noteYielded();
  void noteLent(const Loan &Yielded, bool IsBehindView);

  // Tasks.cpp
  void start(const Loans &Tasks);
  static void noteStarted(Loan &Task);
  void runToEnd(const Loans &Tasks);
  void join(const Loans &Tasks);
  void complete(const Loans &Tasks);
  void drop(const Loans &Tasks);
  void endFrames(const Loans &Handles);
  void letOthersRun(const Loans &Awaited);
  void dropUnreachable();
  void reportDead(Observation::Kind What, const Place &Holder, Loan Dead);
  bool isSettledElsewhere(const Loan &Subject) const;

  // Waits.cpp
  void drain(const Loans &Loop = {});
  std::set<EventId> tasksOfOtherLoops(const Loans &Loop) const;
  Name classOf(const Place &Object) const;
  void finishRunning(llvm::function_ref<bool(const Loan &)> Affected);
  void step();
  bool doubtRunning(llvm::function_ref<bool(const Loan &)> Affected,
                    Marks Doubts = Doubt::MayHaveRun);
  Loans tasksThatShare(const Loans &Signals, Marks Required) const;
  void doubtTasks(const Loans &Tasks);
  void block(const Loans &Signals);
  void finish(const Loans &Threads);

  // Callables.cpp
  void invoke(const Loans &Callables);
  void invokeOnce(const Loans &Contents);
  Loans needsOfClosure(const Loans &Contents) const;

  // Calls.cpp
  Loans call(const Event &Current);
  Loans deferredChanges(const Event &Current);
  Loans callUnknown(const Event &Current);
  Loans apply(const Event &Current, const Summary &Callee);
  Loans resolve(const Event &Current, const Place &InCallee) const;
  Loans walk(Loans From, const Place &Path) const;
  Loans translate(const Event &Current, const Loans &InCallee) const;
  Loans asTask(const Loans &Borrowed, const Loan &Need) const;
  Loan openFrame(const Event &Current, const Summary &Callee);

  void observe(Observation::Kind What, const Loan &Subject,
               const Place &Holder = {});
  /// What a callee's frame holds stands for a result that is not made yet.
  bool isCalleeFrame(const Place &Holder) const {
    return Holder.isLocal() && Body.Locals[Holder.Index].is(Local::CalleeFrame);
  }
  Site here() const { return Body.Events[At].Where; }

  const Program &World;
  const Function &Body;
  std::vector<Loans> Values;
  /// For each value, the last event that takes it as an input.
  std::vector<EventId> LastUse;
  std::vector<unsigned> Rank;
  /// A leader begins a straight run of events. A loop's head is entered from a
  /// later one.
  std::vector<bool> IsLeader, IsLoopHead;
  /// For the heads of loops, and the leaders that this round has yet to walk.
  std::map<EventId, Memory> Entering;
  uint64_t LastStep = 0;
  /// What each of this coroutine's needs says of it.
  Marks OwnTask = Loan::Task;
  /// What each called generator lends out, by the local of its frame.
  std::map<LocalId, YieldedLocal> Lent;

  /// The locals that are changed after a first await or yield.
  std::set<LocalId> Refilled;

  /// Each event that drops a task which some path to it has joined, with the
  /// task's origin.
  std::set<std::pair<EventId, EventId>> JoinedElsewhere;
  /// Of the arguments that are references.
  std::map<Place, Name> Classes;
  /// The locals whose addresses are stored, or given to unread code.
  std::set<LocalId> Exposed;
  /// For each call of a callable from the caller: what that consists of.
  std::map<EventId, Loans> Invoked;
  /// Of this round: Summary::Result, and the keys of Summary::Effects.
  std::vector<Loan> Needs;
  std::set<std::tuple<Op, Place, Marks>> PassedOn;

  EventId At = 0;
  Memory Now;
  Analysis Result;
};

} // namespace awaitlens::flow

#endif
