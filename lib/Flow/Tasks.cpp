// Starting, joining and dropping coroutines.
#include "Flow/Interpreter.h"
#include "llvm/ADT/STLExtras.h"

namespace awaitlens::flow {
namespace {

/// A parameter's loan may stand for a task of the caller's.
bool mayBeTask(const Loan &Subject) {
  return Subject.is(Loan::Task) || Subject.Target.Kind == Root::Argument;
}

bool isOfTasks(const Loan &Subject, const Loans &Tasks) {
  return llvm::any_of(Tasks, [&](const Loan &Each) {
    if (Each.Origin)
      return Each.Origin == Subject.Origin;
    return !Subject.Origin && mayBeTask(Subject) &&
           Each.Target == Subject.Target;
  });
}

} // namespace

void Interpreter::noteStarted(Loan &Task) {
  if (Task.is(Loan::Early))
    Task.Is |= Loan::Taken;
}

void Interpreter::start(const Loans &Tasks) {
  use(Tasks.without(Loan::Handle));
  Now.editAll([&](const Place &, Loan &Each) {
    if (!isOfTasks(Each, Tasks))
      return true;
    if (!Each.is(Loan::Generator | Loan::Handle))
      Each.Is |= Loan::Running;
    noteStarted(Each);
    return true;
  });
  for (const Loan &Each : Tasks.without(Loan::Settled | Loan::Dead))
    if (Each.is(Loan::Mutates))
      invalidate(Each, Tasks);
  Now.editAll([&](const Place &, Loan &Each) {
    return !isOfTasks(Each, Tasks) || !Each.is(Loan::OnlyAtStart) ||
           Each.is(Loan::Generator | Loan::Dead);
  });
  for (const Loan &Handle : Tasks) {
    auto Found = Lent.find(Handle.Target.Index);
    if (!Handle.is(Loan::Handle) || Found == Lent.end())
      continue;
    // The frame goes on to hold a fresh borrow; only the copies die.
    auto Frame = Now.Holders.extract(Handle.Target);
    Place Yielded = Place::local(Found->first + 1);
    auto View = Now.Holders.extract(Yielded);
    kill([&](const Loan &Each) {
      return (Found->second.DiesOnResume && Yielded.contains(Each.Target)) ||
             (Found->second.ChangesOnResume && Yielded.owns(Each.Target));
    });
    Now.Holders.insert(std::move(Frame));
    Now.Holders.insert(std::move(View));
  }
}

/// Blocks until the tasks have finished, while the others run too.
void Interpreter::runToEnd(const Loans &Tasks) {
  use(Tasks);
  if (llvm::none_of(Tasks,
                    [](const Loan &Each) { return Each.is(Loan::Task); }))
    return join(Tasks);
  letOthersRun(Tasks);
  for (const auto &[Holder, Held] : Now.Holders)
    for (const Loan &Each : Held.without(Loan::OnlyAtStart))
      if (Each.is(Loan::Invalidated) && isOfTasks(Each, Tasks))
        reportDead(Observation::Kind::DeadUsed, Holder, Each);
  join(Tasks);
}

void Interpreter::join(const Loans &Tasks) {
  Loans Finished = Tasks.edited(
      [](Loan &Each) { return mayBeTask(Each) && !Each.is(Loan::Generator); });
  if (Finished.empty())
    return;
  Now.editAll([&](const Place &Holder, Loan &Each) {
    // Awaiting a wrapper does not finish what the wrapper let run on.
    if (Holder != Place::executor() && Each.is(Loan::Task | Loan::Running) &&
        isOfTasks(Each, Finished))
      Each.Is |= Loan::Settled;
    return true;
  });
}

void Interpreter::drop(const Loans &Tasks) {
  for (Loan Each : Tasks) {
    if (!Each.is(Loan::Running) || !mayBeTask(Each))
      continue;
    bool HasOtherHolder = llvm::any_of(Now.Holders, [&](const auto &Entry) {
      return Entry.first != Place::executor() &&
             llvm::any_of(Entry.second, [&](const Loan &Other) {
               return Other.Target == Each.Target &&
                      Other.Origin == Each.Origin && Other.is(Loan::Running) &&
                      Other.is(Loan::Earlier) == Each.is(Loan::Earlier);
             });
    });
    Each.Slot = Name::None;
    if (!HasOtherHolder)
      Now.insert(Place::executor(), Each);
  }
}

void Interpreter::endFrames(const Loans &Handles) {
  for (const Loan &Handle : Handles) {
    if (!Handle.is(Loan::Handle))
      continue;
    Now.Holders.erase(Handle.Target);
    Now.Holders.erase(Place::local(Handle.Target.Index + 1));
    kill([&](const Loan &Each) {
      return !Each.is(Loan::Handle) &&
             (Handle.Target.contains(Each.Target) ||
              Place::local(Handle.Target.Index + 1).contains(Each.Target));
    });
  }
}

/// While this function waits, any task that has started may be resumed.
void Interpreter::letOthersRun(const Loans &Awaited) {
  Loans Active = Awaited;
  for (const auto &[Holder, Held] : Now.Holders)
    for (const Loan &Each : Held)
      if (Each.is(Loan::Running))
        Active.add(Each);
  for (const Loan &Each : Active.without(Loan::Settled | Loan::Dead))
    if (Each.is(Loan::Mutates))
      invalidate(Each, Awaited);

  for (const auto &[Holder, Held] : Now.Holders)
    for (const Loan &Each : Held) {
      if (Each.is(Loan::Running) && !isOfTasks(Each, Awaited))
        reportDead(Observation::Kind::DeadRunning, Holder, Each);
      else if (!Holder.isLocal())
        reportDead(Observation::Kind::DeadStored, Holder, Each);
    }
}

void Interpreter::drain() {
  Result.Effects.Drains |= !Body.is(Function::Coroutine);
  letOthersRun({});
  Loans Finished;
  Now.editAll([&](const Place &Holder, Loan &Each) {
    bool IsQueued = Each.is(Loan::Task) && !Holder.isLocal();
    if (Each.is(Loan::Generator) || !(IsQueued || Each.is(Loan::Running)))
      return true;
    // It has been reported, and must not excuse itself in a loop's next turn.
    if (Each.is(Loan::Dead))
      return false;
    Finished.add(Each);
    Each.Is |= Loan::Settled;
    return true;
  });
  passOn({Op::Join}, Finished);
}

void Interpreter::step() {
  Result.Effects.Steps |= !Body.is(Function::Coroutine);
  // The step that lets a task take a borrow is not the one that ends it.
  doubtRunning([](const Loan &Each) {
    return !Each.is(Loan::Early) || Each.is(Loan::Taken);
  });
  Now.editAll([](const Place &, Loan &Each) {
    if (Each.is(Loan::Running))
      noteStarted(Each);
    return true;
  });
}

/// Says whether there was such a task.
bool Interpreter::doubtRunning(
    llvm::function_ref<bool(const Loan &)> Affected) {
  bool Found = false;
  Now.editAll([&](const Place &Holder, Loan &Each) {
    bool IsQueued = Each.is(Loan::Task) && !Holder.isLocal();
    if ((IsQueued || Each.is(Loan::Running)) && !Each.is(Loan::Dead) &&
        Affected(Each)) {
      Each.Is |= Loan::Unproven;
      Found = true;
    }
    return true;
  });
  return Found;
}

/// A task that shares a latch, an event or a polled flag with this function
/// may be joined through it.
void Interpreter::waitFor(const Loans &Signals, Marks Required) {
  Loans Signalling =
      Signals.edited([](Loan &Each) { return Each.is(Loan::Task); });
  for (const auto &[Holder, Held] : Now.Holders)
    for (const Loan &Each : Held)
      for (const Loan &Signal : Signals)
        if (Each.is(Loan::Task) && (Each.Is & Required) == Required &&
            (Signal.Target.contains(Each.Target) ||
             Each.Target.contains(Signal.Target)))
          Signalling.add(Each);
  doubtRunning([&](const Loan &Each) {
    bool IsThreads = Each.is(Loan::Queued) && !Each.is(Loan::Task);
    return IsThreads || llvm::any_of(Signalling, [&](const Loan &Other) {
             return Other.Wrapper == Each.Wrapper;
           });
  });
}

void Interpreter::reportDead(Observation::Kind What, const Place &Holder,
                             Loan Dead) {
  if (!Dead.is(Loan::Dead) || Dead.is(Loan::Settled | Loan::Mutates))
    return;
  bool IsExcused = Now.any([&](const Loan &Each) {
    return Each.is(Loan::Excused) && Each.Target == Dead.Target &&
           Each.Origin == Dead.Origin && Each.Died == Dead.Died;
  });
  if (IsExcused ||
      (What != Observation::Kind::DeadUsed && isSettledElsewhere(Dead)))
    Dead.Is |= Loan::Unproven;
  observe(What, Dead, Holder);
}

/// Branches often go together in ways that are not followed here: a loop that
/// joins each child runs as often as the loop that started them.
bool Interpreter::isSettledElsewhere(const Loan &Subject) const {
  return Now.any([&](const Loan &Each) {
    return Each.is(Loan::Settled) && Each.Target == Subject.Target &&
           Each.Origin == Subject.Origin && Each.Slot == Subject.Slot &&
           Each.is(Loan::Dead) == Subject.is(Loan::Dead) &&
           Each.is(Loan::Earlier) == Subject.is(Loan::Earlier) &&
           (Subject.Origin || Each.Borrowed == Subject.Borrowed);
  });
}

} // namespace awaitlens::flow
