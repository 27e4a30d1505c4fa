// Starting, joining and dropping coroutines.
#include "Flow/Interpreter.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

namespace awaitlens::flow {
namespace {

/// A parameter's loan may stand for a task of the caller's.
bool mayBeTask(const Loan &Subject) {
  return Subject.is(Loan::Task) || Subject.Target.Kind == Root::Argument;
}

/// A task is known by the call that made it, or by the parameter that it came
/// in.
class TaskSet {
public:
  explicit TaskSet(const Loans &Tasks) {
    for (const Loan &Each : Tasks)
      if (Each.Origin)
        Origins.insert(Each.Origin);
      else
        Given.insert(Each.Target);
  }

  bool has(const Loan &Subject) const {
    return Subject.Origin
               ? Origins.contains(Subject.Origin)
               : mayBeTask(Subject) && Given.contains(Subject.Target);
  }

private:
  llvm::SmallDenseSet<EventId> Origins;
  std::set<Place> Given;
};

} // namespace

void Interpreter::noteStarted(Loan &Task) {
  if (Task.is(Loan::Early))
    Task.Is |= Loan::Taken;
}

void Interpreter::start(const Loans &Tasks) {
  use(Tasks.without(Loan::Handle));
  TaskSet Started(Tasks);
  Now.editAll([&](const Place &, Loan &Each) {
    if (!Started.has(Each))
      return true;
    if (!Each.is(Loan::Generator | Loan::Handle))
      Each.Is |= Loan::Running;
    noteStarted(Each);
    return true;
  });
  for (const Loan &Each : Tasks.without(Loan::Settled | Loan::Dead))
    if (Each.is(Loan::Mutates))
      invalidate(Each, Tasks);
  Now.editMarked(Loan::OnlyAtStart, [&](const Place &, Loan &Each) {
    return !Started.has(Each) || Each.is(Loan::Generator | Loan::Dead);
  });
  for (const Loan &Handle : Tasks) {
    auto Found = Lent.find(Handle.Target.Index);
    if (!Handle.is(Loan::Handle) || Found == Lent.end())
      continue;
    // The frame goes on to hold a fresh borrow; only the copies die.
    auto Frame = Now.Holders.extract(Handle.Target);
    Place Yielded = Place::local(Found->first + 1);
    auto View = Now.Holders.extract(Yielded);
    kill(Yielded, 0, [&](const Loan &Each) {
      return !Found->second.DiesOnResume &&
             !(Found->second.ChangesOnResume && Yielded.owns(Each.Target));
    });
    Now.Holders.insert(std::move(Frame));
    Now.Holders.insert(std::move(View));
  }
}

/// Blocks until the tasks have finished, while the others run too.
void Interpreter::runToEnd(const Loans &Tasks) {
  use(Tasks);
  if (!Tasks.has(Loan::Task))
    return join(Tasks);
  letOthersRun(Tasks);
  Now.forEachMarked(
      Loan::Invalidated,
      [&, Run = TaskSet(Tasks)](const Place &Holder, const Loan &Each) {
        if (!Each.is(Loan::OnlyAtStart) && Run.has(Each))
          reportDead(Observation::Kind::DeadUsed, Holder, Each);
      });
  complete(Tasks);
}

/// The tasks have run to their ends, and so have done all that they do.
void Interpreter::complete(const Loans &Tasks) {
  join(Tasks);
  for (const Loan &Each : Tasks.without(Loan::Settled | Loan::Generator)) {
    Loan Pointer{.Target = Each.Target};
    if (Each.Then == Op::Unlock)
      perform({Op::Unlock}, Pointer);
    if (Each.Then != Op::Release)
      continue;
    release(Each.Target, Each.Is & Loan::Queued, Each.Origin);
    passOn({Op::Release, {}, Each.Is & Loan::Queued}, Pointer);
  }
}

void Interpreter::join(const Loans &Tasks) {
  Loans Finished = Tasks.edited(
      [](Loan &Each) { return mayBeTask(Each) && !Each.is(Loan::Generator); });
  if (Finished.empty())
    return;
  Now.editMarked(Loan::Task | Loan::Running,
                 [Joined = TaskSet(Finished)](const Place &Holder, Loan &Each) {
                   // Awaiting a wrapper does not finish what the wrapper let
                   // run on.
                   if (Holder != Place::executor() && Joined.has(Each))
                     Each.Is |= Loan::Settled;
                   return true;
                 });
}

/// The tasks that run on, now that a holder of theirs is gone.
void Interpreter::drop(const Loans &Tasks) {
  if (!Tasks.has(Loan::Running))
    return;
  auto IsSameRun = [](const Loan &Left, const Loan &Right) {
    return Left.Target == Right.Target && Left.Origin == Right.Origin &&
           Right.is(Loan::Running) &&
           Left.is(Loan::Earlier) == Right.is(Loan::Earlier);
  };
  Now.insert(Place::executor(), Tasks.edited([&](Loan &Each) {
    if (!Each.is(Loan::Running) || Each.is(Loan::Settled) || !mayBeTask(Each))
      return false;
    for (const auto &[Holder, Held] : Now.Holders)
      if (Holder != Place::executor() &&
          llvm::any_of(Held.under(Each.Target),
                       std::bind_front(IsSameRun, Each)))
        return false;
    // Decided now: a path that joins it after this one has left is no excuse.
    if (llvm::any_of(Tasks.under(Each.Target), [&](const Loan &Other) {
          return Other.is(Loan::Settled) && IsSameRun(Each, Other) &&
                 Other.Slot == Each.Slot &&
                 Other.is(Loan::Dead) == Each.is(Loan::Dead);
        }))
      JoinedElsewhere.emplace(At, Each.Origin);
    if (JoinedElsewhere.contains({At, Each.Origin}))
      Each.Is |= Doubt::OtherPath;
    Each.Slot = Name::None;
    return true;
  }));
}

/// Nobody can join a task in a heap object to which no pointer is left.
void Interpreter::dropUnreachable() {
  std::vector<Place> Candidates;
  Loans Visible;
  for (const auto &[Holder, Held] : Now.Holders)
    if (Holder.isLocal() && Body.Locals[Holder.Index].is(Local::Heap) &&
        Held.has(Loan::Running))
      Candidates.push_back(Holder);
  if (Candidates.empty())
    return;
  for (const auto &[Holder, Held] : Now.Holders)
    if (!Holder.isLocal() || Holder == Place::local(Function::Result))
      Visible.add(Held);
  Visible = Now.reach(Visible);
  for (const Place &Object : Candidates)
    if (Visible.under(Object).empty())
      drop(Now.Holders.extract(Object).mapped());
}

void Interpreter::endFrames(const Loans &Handles) {
  for (const Loan &Handle : Handles) {
    // What was stored in the promise of a task from the caller ends with it.
    if (Handle.Target.Kind == Root::Argument && !Handle.is(Loan::Task) &&
        !Handle.is(Loan::Running))
      Now.Holders.erase(Handle.Target);
    if (!Handle.is(Loan::Handle))
      continue;
    for (const Place &Part :
         {Handle.Target, Place::local(Handle.Target.Index + 1)})
      Now.Holders.erase(Part);
    for (const Place &Part :
         {Handle.Target, Place::local(Handle.Target.Index + 1)})
      kill(Part, 0, [](const Loan &Each) { return Each.is(Loan::Handle); });
  }
}

/// While this function waits, any task that has started may be resumed.
void Interpreter::letOthersRun(const Loans &Awaited) {
  Loans Changes =
      Awaited.edited([](Loan &Each) { return Each.is(Loan::Mutates); });
  Now.forEachMarked(Loan::Mutates, [&](const Place &, const Loan &Each) {
    if (Each.is(Loan::Running))
      Changes.add(Each);
  });
  for (const Loan &Each : Changes.without(Loan::Settled | Loan::Dead))
    invalidate(Each, Awaited);

  Now.forEachMarked(Loan::Dead, [&, Own = TaskSet(Awaited)](const Place &Holder,
                                                            const Loan &Each) {
    if (Each.is(Loan::Running) && !Own.has(Each))
      reportDead(Observation::Kind::DeadRunning, Holder, Each);
    else if (!Holder.isLocal())
      reportDead(Observation::Kind::DeadStored, Holder, Each);
  });
}

void Interpreter::reportDead(Observation::Kind What, const Place &Holder,
                             Loan Dead) {
  if (!Dead.is(Loan::Dead) || Dead.is(Loan::Settled | Loan::Mutates))
    return;
  Now.anyOf(Dead.Target, Loan::Excused, [&](const Loan &Each) {
    if (Each.Origin == Dead.Origin && Each.Died == Dead.Died)
      Dead.Is |= Each.Is & Doubt::Any;
    return Dead.is(Doubt::Any);
  });
  if (What != Observation::Kind::DeadUsed && isSettledElsewhere(Dead))
    Dead.Is |= Doubt::OtherPath;
  observe(What, Dead, Holder);
}

/// Branches often go together in ways that are not followed here: a loop that
/// joins each child runs as often as the loop that started them.
bool Interpreter::isSettledElsewhere(const Loan &Subject) const {
  return Now.anyOf(Subject.Target, Loan::Settled, [&](const Loan &Each) {
    return Each.Then == Subject.Then && Each.Origin == Subject.Origin &&
           Each.Slot == Subject.Slot &&
           Each.is(Loan::Dead) == Subject.is(Loan::Dead) &&
           Each.is(Loan::Earlier) == Subject.is(Loan::Earlier) &&
           (Subject.Origin || Each.Borrowed == Subject.Borrowed);
  });
}

} // namespace awaitlens::flow
