// What an await or a yield does to the loans.
#include "Flow/Interpreter.h"
#include "llvm/ADT/STLExtras.h"

namespace awaitlens::flow {

Loans Interpreter::suspend(const Event &Current) {
  const Suspension &Point = Body.Suspensions[Current.Subject];
  Loans Awaiter = input(Current, 0);
  // What the caller's objects hold is not this awaiter's to use.
  auto AwaitedNow = [&] {
    Loans Held = Now.load(Awaiter);
    Held.add(Now.reach(Held.edited([](Loan &Each) {
      return Each.Target.isLocal() && !Each.is(Loan::Handle);
    })));
    Held.add(Now.load(
        Held.edited([](Loan &Each) { return Each.is(Loan::Operand); })));
    return Held;
  };
  Loans Awaited = AwaitedNow();
  Snapshot &Seen = Result.Snapshots[Current.Subject];
  Seen.Holders = Now.Holders;
  StepsTaken += Now.Holders.size();
  Seen.Awaited =
      Awaited.edited([](Loan &Each) { return Each.is(Loan::Handle); });
  if (Point.Kind == StateKind::Yield)
    noteYielded();
  for (Value Id = Point.ExpressionStart; Id < At; ++Id)
    if (LastUse[Id] > At)
      Seen.Pending.add(Values[Id].edited([&](Loan &Each) {
        Each.Used = Body.Events[LastUse[Id]].Where;
        return true;
      }));

  // The awaited task starts before this coroutine is left suspended.
  auto RunsAtOnce = [](Loan &Each) { return Each.is(Loan::OnlyAtStart); };
  if (Point.Kind == StateKind::Await) {
    use(Awaited.edited(RunsAtOnce));
    passOn({Op::Start}, Awaited.edited([](Loan &Each) {
      return !Each.is(Loan::Task) || Each.is(Loan::OnlyAtStart);
    }));
  }
  if (Point.Kind == StateKind::Final)
    return {};
  bool IsImmediate =
      Seen.Awaited.size() == 1 && Seen.Awaited.front().is(Loan::Immediate);
  Seen.GivesWay = !Point.Never && !IsImmediate;
  if (Seen.GivesWay) {
    Result.Effects.GivesWay |=
        Point.Kind != StateKind::Initial || Body.is(Function::PostsItself);
    noteLocks(Awaiter, Awaited);
    crossSuspension(Point);
    letOthersRun(Awaited);
  } else if (IsImmediate) {
    for (const Loan &Each : Awaited.without(Loan::Settled | Loan::Dead))
      if (Each.is(Loan::Mutates))
        invalidate(Each, Awaited);
  }
  if (Point.Kind != StateKind::Await)
    return {};

  Awaited = AwaitedNow();
  doubtWakers(Awaiter, Awaited);
  use(input(Current, 0));
  // Keeping an iterator is no use of it, and await_resume is read for itself.
  use(Awaited.edited([](Loan &Each) {
    return !Each.is(Loan::OnlyAtStart) &&
           (Each.is(Loan::Task) || !Each.is(Loan::Iterator));
  }));
  complete(Awaited);
  return Awaited.edited([](Loan &Each) {
    bool IsFrame = Each.is(Loan::Handle);
    Each.Is &= ~(Loan::Handle | Loan::Immediate);
    Each.Slot = Name::None;
    return IsFrame;
  });
}

void Interpreter::noteLocks(const Loans &Awaiter, const Loans &Awaited) {
  for (Loan Lock : Now.Locks.without(Loan::Settled)) {
    auto Covers = [&](const Loan &Other) {
      return Other.Target == Lock.Target;
    };
    // An awaiter that is given the lock, as a condition variable's is, may
    // release it.
    bool IsGivenAway = llvm::any_of(Awaited, Covers) ||
                       llvm::any_of(Awaiter, [&](const Loan &Each) {
                         return Each.Target.contains(Lock.Target);
                       });
    bool MayBeReleased = llvm::any_of(Now.Locks, [&](const Loan &Each) {
      return Each.is(Loan::Settled) && Covers(Each);
    });
    if (IsGivenAway || MayBeReleased)
      Lock.Is |= Doubt::MayBeUnlocked;
    observe(Observation::Kind::Locked, Lock);
  }
}

void Interpreter::crossSuspension(const Suspension &Point) {
  auto Cross = [&](Loan &Each) {
    unsigned Depth = Each.Target.steps().size();
    if (!Each.is(Loan::Task) || !Each.Suspended)
      if (!Each.is(Loan::Crossed) || Each.HeldDepth != Depth)
        Each.Suspended = here();
    if (Each.Target.isOwned() && !Each.is(Loan::Crossed)) {
      if (Now.PastFirstAwait)
        Each.Is &= ~Loan::Early;
      else if (!Each.is(Loan::TakenLater))
        Each.Is |= Loan::Early;
    }
    // The job may have run by now.
    if (Each.is(Loan::Queued) && !Each.is(Loan::Task | Loan::Dead))
      Each.Is |= Doubt::MayHaveRun;
    Each.Is |= Loan::Crossed;
    Each.HeldDepth = Depth;
    return true;
  };
  Now.editAll([&](const Place &Holder, Loan &Each) {
    return isCalleeFrame(Holder) || Cross(Each);
  });
  for (Value Id = Point.ExpressionStart; Id < At; ++Id)
    if (LastUse[Id] >= At)
      Values[Id] = Values[Id].edited(Cross);
  Now.SeenAlive = false;
  Now.Suspended = here();
  Now.PastFirstAwait = Point.Kind != StateKind::Initial;
}

/// Whoever resumed this coroutine through a one-shot entry has removed it.
void Interpreter::doubtWakers(const Loans &Awaiter, const Loans &Awaited) {
  std::set<std::pair<Place, Name>> Emptied;
  Now.forEachMarked(Loan::OneShot, [&](const Place &Holder, const Loan &Entry) {
    // The entry is the awaiter, or a node that leads to what is awaited.
    for (const Loan &Each :
         Entry.Target.isLocal() ? Now.reach(Entry) : Loans(Entry))
      for (const Loan &Signal : Loans::unite({Awaiter, Awaited}))
        if ((Each.Target.isLocal() || Each.Target == Entry.Target) &&
            (Each.Target.contains(Signal.Target) ||
             Signal.Target.contains(Each.Target)))
          Emptied.emplace(Holder, Entry.Slot);
  });
  if (Emptied.empty())
    return;
  Now.editAll([&](const Place &Holder, Loan &Each) {
    if (!Holder.isLocal() && !Each.is(Loan::Task | Loan::Dead) &&
        Emptied.contains({Holder, Each.Slot}))
      Each.Is |= Doubt::MayHaveRun;
    return true;
  });
}

void Interpreter::noteYielded() {
  auto Held = Now.Holders.extract(Place::local(Function::Promise));
  if (!Held)
    return;
  for (Loan Each : Held.mapped().without(Loan::Settled | Loan::Task)) {
    if (!Each.Target.isLocal()) {
      // The consumer will read it.
      use(Each);
      Result.Effects.Produced.add(Loan{.Target = Each.Target.owner(),
                                       .Is = Each.Is & Doubt::Any,
                                       .Borrowed = Each.Borrowed});
      continue;
    }
    noteLent(Each, /*IsBehindView=*/false);
    for (const Loan &Inner : Now.load(Each).without(Loan::Task | Loan::Settled))
      if (Inner.Target.isLocal())
        noteLent(Inner, /*IsBehindView=*/true);
  }
}

void Interpreter::noteLent(const Loan &Yielded, bool IsBehindView) {
  const Local &Owner = Body.Locals[Yielded.Target.Index];
  bool IsRefilled = Refilled.contains(Yielded.Target.Index);
  bool Dies =
      !Owner.is(Local::Outermost) || (IsRefilled && Yielded.Target.isOwned());
  if (!Owner.is(Local::Hidden) && !Yielded.is(Doubt::Any))
    Result.Effects.Yielded = {Owner.Label, here(), Dies, IsRefilled,
                              IsBehindView};
}

} // namespace awaitlens::flow
