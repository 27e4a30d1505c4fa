#include "Flow/Liveness.h"
#include "Flow/Transfer.h"
#include "llvm/ADT/STLExtras.h"
#include <set>

namespace awaitlens::flow {
namespace {

using NextReads = std::map<LocalId, Site>;

/// Finds where variables are live. One backward search for each costs the sum
/// of the live ranges.
class BackwardSearch {
public:
  explicit BackwardSearch(const Function &Body)
      : Reads(Body.Locals.size()), Body(Body), Previous(Body.Events.size()),
        SeenFor(Body.Events.size(), Body.Locals.size()) {
    for (auto [Id, Each] : llvm::enumerate(Body.Events)) {
      for (EventId Next : Each.Next)
        Previous[Next].push_back(Id);
      if (Each.Unwind)
        Previous[Each.Unwind].push_back(Id);
      if (Each.Kind == Op::Read)
        Reads[Each.Subject].push_back(Id);
    }
  }

  /// Visits each event from which the variable's value reaches one of Needs,
  /// with the place of the nearest. Once for each variable.
  void from(llvm::ArrayRef<EventId> Needs, LocalId Variable,
            llvm::function_ref<void(const Event &, Site)> Visit) {
    std::vector<std::pair<EventId, Site>> Queue;
    for (EventId Need : Needs)
      if (std::exchange(SeenFor[Need], Variable) != Variable)
        Queue.emplace_back(Need, Body.Events[Need].Where);
    for (size_t Head = 0; Head < Queue.size(); ++Head) {
      auto [Id, Need] = Queue[Head];
      const Event &Each = Body.Events[Id];
      Visit(Each, Need);
      if ((Each.Kind == Op::Begin || Each.Kind == Op::Overwrite) &&
          Each.Subject == Variable)
        continue;
      for (EventId Before : Previous[Id])
        if (std::exchange(SeenFor[Before], Variable) != Variable)
          Queue.emplace_back(Before, Need);
    }
  }

  /// By variable.
  std::vector<std::vector<EventId>> Reads;

private:
  const Function &Body;
  std::vector<std::vector<EventId>> Previous;
  std::vector<LocalId> SeenFor;
};

/// For each suspension, the nearest read of each variable's present value.
std::vector<NextReads> findNextReads(const Function &Body) {
  BackwardSearch Search(Body);
  std::vector<NextReads> Result(Body.Suspensions.size());
  for (LocalId Variable = 0; Variable < Body.Locals.size(); ++Variable)
    Search.from(Search.Reads[Variable], Variable,
                [&](const Event &Each, Site Read) {
                  if (Each.Kind == Op::Suspend)
                    Result[Each.Subject].emplace(Variable, Read);
                });
  return Result;
}

/// A line without code, between two live ones, is live too.
std::vector<LineRange> joinLines(const std::set<unsigned> &Live,
                                 const std::set<unsigned> &WithCode) {
  std::vector<LineRange> Ranges;
  for (unsigned Line : Live)
    if (!Ranges.empty() && *WithCode.upper_bound(Ranges.back().Last) == Line)
      Ranges.back().Last = Line;
    else
      Ranges.push_back({Line, Line});
  return Ranges;
}

class StateBuilder {
public:
  StateBuilder(const Function &Body, const Suspension &Point,
               const Snapshot &Seen, const Ledger *Shared, const Symbols &Names)
      : Body(Body), Point(Point), Seen(Seen), Shared(Shared), Names(Names),
        InScope(Point.InScope.begin(), Point.InScope.end()) {}

  State build(const NextReads &Reads, bool KnowsBorrows) {
    for (auto [Id, Read] : Reads)
      keep({Id, LiveReason::Used, Names.location(Read)});
    for (const auto &[Computed, Used] : Seen.Pending)
      for (const Pointer &Each : intoFrame(Computed))
        keep({Each.Target.Index, LiveReason::Used, Names.location(Used)});
    followBorrows();
    for (const Pointer &Each : intoFrame(escaped()))
      keep({Each.Target.Index, LiveReason::Borrowed, borrowedAt(Each)});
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
  /// Of these pointers, and of those that their tasks need.
  Pointers intoFrame(const Pointers &All) const {
    if (!Seen.Known)
      return {};
    return Pointers::unite({All, needsOf(*Seen.Known, All)})
        .only([&](const Pointer &Each) {
          return Each.Target.isLocal() && InScope.contains(Each.Target.Index) &&
                 !Each.isDead();
        });
  }

  /// What is kept where no variable's life limits it.
  Pointers escaped() const {
    if (!Seen.Known)
      return {};
    std::vector<Pointers> Found;
    for (const auto &[Holder, Contents] : Seen.Known->cellsWith(Concern::Any))
      if (const Place &Object = Holder.Object;
          Object.isCallers() || Object == Place::local(Function::Promise) ||
          (Object.isLocal() && Body.Locals[Object.Index].is(Local::Heap)))
        Found.push_back(Contents.Held);
    for (const Place &Which : Seen.Known->tasksWith(Concern::Unfinished))
      if (Seen.Known->task(Which)->is(Stage::Detached))
        Found.emplace_back(Pointer{Which});
    return Pointers::unite(Found);
  }

  Location borrowedAt(const Pointer &Borrow) const {
    return Names.location(Shared->Past.tell(Borrow.Past).Borrowed);
  }

  void keep(const LiveVariable &Variable) {
    if (!InScope.contains(Variable.Id))
      return;
    auto [Entry, Added] = Live.try_emplace(Variable.Id, Variable);
    bool Borrowed =
        Entry->second.Borrowed || Variable.Reason == LiveReason::Borrowed;
    if (Added)
      Unfollowed.push_back(Variable.Id);
    else if (Variable.Reason < Entry->second.Reason)
      Entry->second = Variable;
    Entry->second.Borrowed = Borrowed;
    if (!Entry->second.Borrower)
      Entry->second.Borrower = Variable.Borrower;
  }

  void followBorrows() {
    while (!Unfollowed.empty()) {
      LocalId Borrower = Unfollowed.back();
      Unfollowed.pop_back();
      if (!Seen.Known)
        continue;
      std::set<LocalId> Listed;
      for (const Pointer &Each :
           intoFrame(Seen.Known->heldIn(Place::local(Borrower)))) {
        LocalId Target = Each.Target.Index;
        if (Target != Borrower)
          keep({Target, LiveReason::Borrowed, Live[Borrower].NeededAt,
                Borrower});
        if (!Each.is(Trait::Operand) && Listed.insert(Target).second)
          Result.Borrows.push_back({Borrower, Target, borrowedAt(Each)});
      }
    }
  }

  const Function &Body;
  const Suspension &Point;
  const Snapshot &Seen;
  const Ledger *Shared;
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
        StateBuilder(Body, Point, Seen, Borrows.Shared.get(), Names)
            .build(Next, !Borrows.GaveUp));
  return States;
}

std::vector<std::vector<LineRange>>
computeLiveLines(const Function &Body, const std::vector<State> &States) {
  BackwardSearch Search(Body);
  auto IsShown = [&](const Event &Each) {
    return Each.Where && Each.Where.File == Body.Where.File;
  };
  std::set<unsigned> WithCode;
  for (const Event &Each : Body.Events)
    if (IsShown(Each))
      WithCode.insert(Each.Where.Line);
  // A borrowed variable is needed for as long as its borrower is.
  std::vector<std::vector<EventId>> Needs = Search.Reads;
  std::set<std::pair<LocalId, LocalId>> Borrows;
  for (auto [Point, Waiting] : llvm::zip(Body.Suspensions, States))
    for (const LiveVariable &Live : Waiting.Live) {
      Needs[Live.Id].push_back(Point.At);
      if (Live.Borrower && Borrows.emplace(Live.Id, *Live.Borrower).second)
        llvm::append_range(Needs[Live.Id], Search.Reads[*Live.Borrower]);
    }

  std::vector<std::vector<LineRange>> Ranges(Body.Locals.size());
  for (auto [Id, Each] : llvm::enumerate(Body.Locals)) {
    if (Each.is(Local::Hidden | Local::Temporary | Local::HasDestructor))
      continue;
    std::set<unsigned> Lines;
    Search.from(Needs[Id], Id, [&](const Event &Reached, Site) {
      if (IsShown(Reached))
        Lines.insert(Reached.Where.Line);
    });
    Ranges[Id] = joinLines(Lines, WithCode);
  }
  return Ranges;
}

} // namespace awaitlens::flow
