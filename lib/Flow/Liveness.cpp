#include "Flow/Liveness.h"
#include "llvm/ADT/STLExtras.h"
#include <set>

namespace awaitlens::flow {
namespace {

using NextReads = std::map<LocalId, Site>;

/// For each suspension, the nearest read of each variable's present value.
/// One backward search per variable costs the sum of the live ranges.
std::vector<NextReads> findNextReads(const Function &Body) {
  std::vector<std::vector<EventId>> Previous(Body.Events.size());
  std::vector<std::vector<EventId>> Reads(Body.Locals.size());
  for (auto [Id, Each] : llvm::enumerate(Body.Events)) {
    for (EventId Next : Each.Next)
      Previous[Next].push_back(Id);
    if (Each.Unwind)
      Previous[Each.Unwind].push_back(Id);
    if (Each.Kind == Op::Read)
      Reads[Each.Subject].push_back(Id);
  }

  std::vector<NextReads> Result(Body.Suspensions.size());
  std::vector<size_t> SeenFor(Body.Events.size(), Body.Locals.size());
  for (auto [Variable, Starts] : llvm::enumerate(Reads)) {
    std::vector<std::pair<EventId, Site>> Queue;
    for (EventId Read : Starts) {
      SeenFor[Read] = Variable;
      Queue.emplace_back(Read, Body.Events[Read].Where);
    }
    for (size_t Head = 0; Head < Queue.size(); ++Head) {
      auto [Id, Read] = Queue[Head];
      const Event &Each = Body.Events[Id];
      if ((Each.Kind == Op::Begin || Each.Kind == Op::Overwrite) &&
          Each.Subject == Variable)
        continue;
      if (Each.Kind == Op::Suspend)
        Result[Each.Subject].emplace(Variable, Read);
      for (EventId Before : Previous[Id])
        if (std::exchange(SeenFor[Before], Variable) != Variable)
          Queue.emplace_back(Before, Read);
    }
  }
  return Result;
}

class StateBuilder {
public:
  StateBuilder(const Function &Body, const Suspension &Point,
               const Snapshot &Seen, const Symbols &Names)
      : Body(Body), Point(Point), Seen(Seen), Names(Names),
        InScope(Point.InScope.begin(), Point.InScope.end()) {}

  State build(const NextReads &Reads, bool KnowsBorrows) {
    for (auto [Id, Read] : Reads)
      keep({Id, LiveReason::Used, Names.location(Read)});
    for (const Loan &Each : Seen.Pending)
      if (pointsIntoFrame(Each))
        keep({Each.Target.Index, LiveReason::Used, Names.location(Each.Used)});
    followBorrows();
    for (const auto &[Holder, Held] : Seen.Holders)
      if (!Holder.isLocal() || Body.Locals[Holder.Index].is(Local::Heap) ||
          Holder == Place::local(Function::Promise))
        for (const Loan &Each : Held)
          if (pointsIntoFrame(Each))
            keep({Each.Target.Index, LiveReason::Borrowed,
                  Names.location(Each.Borrowed)});
    for (LocalId Id : Point.InScope)
      if (!KnowsBorrows)
        keep({Id, LiveReason::Borrowed});
      else if (Body.Locals[Id].is(Local::HasDestructor))
        keep({Id, LiveReason::Destructor});
    followBorrows();

    Result.Kind = Point.Kind;
    Result.Where = Names.location(Body.Events[Point.At].Where);
    Result.NeverSuspends = Point.Never;
    for (LocalId Id : InScope)
      if (auto Found = Live.find(Id); Found != Live.end())
        Result.Live.push_back(Found->second);
      else
        Result.Dead.push_back(Id);
    return std::move(Result);
  }

private:
  bool pointsIntoFrame(const Loan &Subject) const {
    return Subject.Target.isLocal() && InScope.contains(Subject.Target.Index) &&
           !Subject.is(Loan::Dead | Loan::Settled) && Subject.Then == Op::Use;
  }

  void keep(const LiveVariable &Variable) {
    if (!InScope.contains(Variable.Id))
      return;
    auto [Entry, Added] = Live.try_emplace(Variable.Id, Variable);
    if (Added)
      Unfollowed.push_back(Variable.Id);
    else if (Variable.Reason < Entry->second.Reason)
      Entry->second = Variable;
  }

  void followBorrows() {
    while (!Unfollowed.empty()) {
      LocalId Borrower = Unfollowed.back();
      Unfollowed.pop_back();
      auto Held = Seen.Holders.find(Place::local(Borrower));
      if (Held == Seen.Holders.end())
        continue;
      std::set<LocalId> Listed;
      for (const Loan &Each : Held->second) {
        LocalId Target = Each.Target.Index;
        if (!pointsIntoFrame(Each))
          continue;
        if (Target != Borrower)
          keep({Target, LiveReason::Borrowed, Live[Borrower].NeededAt,
                Borrower});
        if (!Each.is(Loan::Operand) && Listed.insert(Target).second)
          Result.Borrows.push_back(
              {Borrower, Target, Names.location(Each.Borrowed)});
      }
    }
  }

  const Function &Body;
  const Suspension &Point;
  const Snapshot &Seen;
  const Symbols &Names;
  std::set<LocalId> InScope;
  std::map<LocalId, LiveVariable> Live;
  std::vector<LocalId> Unfollowed;
  State Result;
};

} // namespace

std::vector<State> computeStates(const Function &Body, const Analysis &Borrows,
                                 const Symbols &Names) {
  std::vector<State> States;
  std::vector<NextReads> Reads = findNextReads(Body);
  for (auto [Point, Seen, Next] :
       llvm::zip(Body.Suspensions, Borrows.Snapshots, Reads))
    States.push_back(
        StateBuilder(Body, Point, Seen, Names).build(Next, !Borrows.GaveUp));
  return States;
}

} // namespace awaitlens::flow
