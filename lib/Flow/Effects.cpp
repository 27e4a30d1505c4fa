// What can be done to a loan, here or in a callee.
#include "Flow/Interpreter.h"
#include "llvm/ADT/STLExtras.h"

namespace awaitlens::flow {

void Interpreter::perform(const CallEffect &Effect, const Loans &Subjects) {
  Loans Pointers = Subjects.without(Loan::Task | Loan::Settled);
  switch (Effect.Kind) {
  case Op::Use:
    return use(Pointers.marked(Effect.Adds));
  case Op::Start:
    start(Subjects);
    break;
  case Op::Join:
    runToEnd(Subjects);
    break;
  case Op::Destroy:
    endFrames(Subjects);
    join(Subjects);
    break;
  case Op::HandOff:
    // Resuming a handle gives away that handle alone.
    return handOff(Effect.Adds & Loan::Handle ? Pointers : Now.reach(Pointers),
                   Effect.Adds);
  case Op::Move:
  case Op::Abandon:
    moveFrom(Pointers, Effect.Kind == Op::Abandon);
    break;
  case Op::Release:
    for (const Loan &Pointer : Pointers)
      release(Pointer.Target, Effect.Adds & Loan::Queued);
    break;
  case Op::Invoke:
    return invoke(Pointers);
  case Op::InvokeOnce:
    return invokeOnce(Pointers);
  case Op::Share:
    for (const Loan &Pointer : Pointers)
      // With Resets, the pointer is to the owned object and not to its owner.
      if (!(Effect.Adds & Loan::Resets))
        Now.Shared.add(Loan{.Target = Pointer.Target});
      else if (Pointer.Target.isOwned())
        Now.Shared.add(Loan{.Target = Pointer.Target.innermostOwner()});
    break;
  case Op::Invalidate:
    changeContainers(Effect, Pointers);
    break;
  case Op::Delete:
    if (Pointers.size() == 1)
      kill(Pointers.front().Target,
           (Pointers.front().Is | Effect.Adds) & Doubt::Any);
    break;
  case Op::Lock:
    for (const Loan &Pointer : Pointers) {
      Now.Locks = Now.Locks.edited(
          [&](Loan &Each) { return Each.Target != Pointer.Target; });
      Now.Locks.add(Loan{.Target = Pointer.Target,
                         .Is = Effect.Adds,
                         .Borrowed = here(),
                         .Change = Effect.Label});
    }
    return;
  case Op::Unlock:
    for (const Loan &Pointer : Pointers) {
      auto IsReleased = [&](const Place &Held) {
        return Pointer.Target.contains(Held);
      };
      if (llvm::none_of(
              Now.Locks.without(Loan::Settled),
              [&](const Loan &Held) { return IsReleased(Held.Target); }))
        passOn(Effect, Pointer);
      unlock(IsReleased);
    }
    return;
  default:
    return;
  }
  passOn(Effect, Subjects);
}

/// Notes an effect for the caller: on the call, or on the task that it gives.
void Interpreter::passOn(const CallEffect &Effect, const Loans &Subjects) {
  if (Now.Suspended && Effect.Kind != Op::Release && Effect.Kind != Op::Unlock)
    return;
  for (const Loan &Subject : Subjects.without(Loan::Settled)) {
    if (Subject.Target.isLocal() || Subject.Target.Kind == Root::Code)
      continue;
    CallEffect New = Effect;
    New.Target = Subject.Target;
    New.Adds |= Subject.Is & (Doubt::Any | Loan::Signals);
    if (Now.Suspended)
      Needs.push_back({.Target = New.Target,
                       .Is = OwnTask | (New.Adds & Loan::Queued),
                       .Then = New.Kind});
    else if (PassedOn.emplace(New.Kind, New.Target, Loan::plain(New.Adds))
                 .second)
      Result.Effects.Effects.push_back(New);
  }
}

/// What Storer put there stays, since that call stored it after the removal.
void Interpreter::release(const Place &Holder, Marks Spared, EventId Storer) {
  // A task may keep its state on the heap. Writing a field of that ends
  // nothing.
  bool IsInsideOwned = Holder.isOwned() && Holder.steps().back() != Name::Owned;
  Now.edit(Holder, [&](Loan &Each) {
    // A task that is taken from a queue is about to run, not finished.
    bool GoesOn =
        Each.is(Loan::Task) &&
        (Each.is(Spared) || (IsInsideOwned && Each.is(Loan::Running)));
    if (!GoesOn && !(Storer && Each.Wrapper == Storer))
      Each.Is |= Loan::Settled;
    return true;
  });
}

void Interpreter::use(const Loans &Pointers) {
  for (const Loan &Each : Pointers.without(Loan::Settled)) {
    if (Each.Then != Op::Use)
      continue;
    if (Each.is(Loan::Dead)) {
      reportDead(Observation::Kind::DeadUsed, {}, Each);
      continue;
    }
    if (Each.is(Loan::Crossed) && !Each.is(Loan::Mutates | Loan::TakenLater)) {
      Loan Held = Each;
      if (!Each.Target.isLocal() && Now.isShared(Each.held()))
        Held.Is |= Doubt::OtherOwner;
      if (Each.held().isOwned() || Each.Target.Kind == Root::ThreadLocal)
        observe(Observation::Kind::HeldUsed, Held);
    }
    bool IsInFrame = Each.Target.object() == Place::argument(0) ||
                     Each.Target.object() == Place::argument(1);
    if (IsInFrame)
      for (const Loan &HandOff :
           Now.HandOffs.marked(Each.Is & Doubt::AtomicProtocol))
        observe(Observation::Kind::AfterHandOff, HandOff, Each.Target);
    if (Now.Suspended)
      need(Each);
    else if (Each.Target.Kind == Root::Argument || Each.is(Loan::Signals))
      passOn({Op::Use}, Each);
  }
}

/// Notes that this coroutine uses the caller's memory after a suspension.
void Interpreter::need(const Loan &Used) {
  Loan Need = Used;
  bool IsHeldInside = Used.is(Loan::Crossed) && Used.held().isOwned();
  if (!Used.is(Loan::Mutates | Loan::TakenLater))
    Need.Target = IsHeldInside ? Used.held() : Used.Target.owner();
  if (Need.Target.Kind != Root::Argument &&
      !(Need.Target.Kind == Root::Global &&
        (Need.Target.isOwned() || Used.is(Loan::Mutates | Loan::Signals))))
    return;

  bool IsThis = Need.Target.prefix(0) == Place::argument(0);
  bool IsClosure =
      Body.is(Function::Lambda) && Need.Target.object() == Place::argument(0);
  if ((Now.Pinned || Now.SeenAlive) && IsThis && !IsClosure)
    return;

  Need.Is &= Doubt::Any | Loan::Iterator | Loan::Mutates | Loan::Erases |
             Loan::Resets | Loan::Capture | Loan::Early | Loan::Signals |
             Loan::Guarded;
  Need.Is |= OwnTask;
  if (Body.is(Function::TakesAsyncMutex))
    Need.Is |= Loan::Guarded;
  if (Need.Target.isOwned() && !Need.is(Loan::Mutates)) {
    Need.Is |= Loan::TakenLater;
    if (Now.isShared(Need.Target))
      Need.Is |= Doubt::OtherOwner;
  }
  if (Body.is(Function::Lambda) && IsThis)
    Need.Is |= Loan::Capture;
  if (!Now.PastFirstAwait)
    Need.Is |= Loan::OnlyAtStart;
  if (Body.is(Function::UnknownStart) && !Now.PastFirstAwait)
    Need.Is |= Doubt::UnknownStart;
  if (Body.Suspensions.front().Never)
    noteStarted(Need);
  Need.Slot = Name::None;
  Need.HeldDepth = Need.Origin = Need.Wrapper = 0;
  if (!Used.is(Loan::Capture)) {
    Need.Coroutine = Body.Label;
    Need.Defined = Body.Where;
  }
  if (!Need.is(Loan::TakenLater) || !Need.Suspended)
    Need.Suspended = Now.Suspended;
  if (!Used.is(Loan::Task) || !Need.Used)
    Need.Used = here();
  // The fields of a structure's further nodes would multiply with its classes.
  if (llvm::is_contained(Need.Target.steps(), Name::Link) &&
      !Need.is(Loan::Mutates | Loan::TakenLater | Loan::Signals))
    Need.Target = Need.Target.object();
  if (Needs.empty() || Needs.back().identity() != Need.identity())
    Needs.push_back(Need);
}

void Interpreter::kill(const Place &Ended, Marks Doubts,
                       llvm::function_ref<bool(const Loan &)> Spared) {
  auto Affects = [&](const Loan &Each) {
    return Ended.contains(Each.Target) && !(Spared && Spared(Each));
  };
  // Doubts are settled now: paths that meet later say nothing of each other.
  bool IsBorrowed = false;
  Now.editUnder(Ended, [&](const Place &, Loan &Each) {
    IsBorrowed = true;
    if (Affects(Each) && !Each.is(Loan::Settled) && isSettledElsewhere(Each))
      Each.Is |= Doubt::OtherPath | Loan::Excused;
    return true;
  });
  if (!IsBorrowed)
    return;
  Now.editUnder(Ended, [&](const Place &, Loan &Each) {
    if (!Affects(Each))
      return true;
    if (Each.Then == Op::Invoke && !Each.is(Loan::Settled | Doubt::Any))
      passOn({Op::InvokeOnce}, Invoked[Each.Origin]);
    if (Each.is(Loan::Settled) || Each.Then != Op::Use)
      return false;
    if (Each.is(Loan::Dead))
      return true;
    Each.Is |= Loan::Dead | Doubts;
    // What a coroutine looks up later lives only as long as the container.
    if (Now.isShared(Each.Target))
      Each.Is |= Doubt::OtherOwner | Loan::Excused;
    Each.Died = here();
    return true;
  });
}

void Interpreter::changeContainers(const CallEffect &Effect,
                                   const Loans &Containers) {
  for (const Loan &Container : Containers) {
    Loan Change{.Target = Container.Target,
                .Is = Loan::Mutates | Effect.Adds | (Container.Is & Doubt::Any),
                .Coroutine = Body.Label,
                .Used = Effect.Where,
                .Change = Effect.Label};
    if (Effect.Where == here())
      observe(Observation::Kind::Changed, Change);
    if (Now.PastFirstAwait && Change.Target.isLocal() &&
        !Change.is(Doubt::Any | Loan::Iterator | Loan::Erases))
      Refilled.insert(Change.Target.Index);
    invalidate(Change, {});
    if (Now.Suspended)
      need(Change);
  }
}

/// Change is a change that this function makes, or one that a task may make.
void Interpreter::invalidate(const Loan &Change, const Loans &Awaited) {
  auto IsAwaited = [&](const Loan &Subject) {
    return llvm::any_of(Awaited, [&](const Loan &Each) {
      return Each.Origin == Subject.Origin;
    });
  };
  Now.editUnder(Change.Target, [&](const Place &Holder, Loan &Each) {
    if (Each.is(Loan::Dead | Loan::Settled | Loan::Mutates) ||
        Each.Then != Op::Use || isCalleeFrame(Holder) ||
        !Change.Target.owns(Each.Target))
      return true;
    // Where no task takes part, it is an ordinary bug and not a coroutine's.
    bool IsOwnChange = Each.Origin == Change.Origin &&
                       Each.is(Loan::Earlier) == Change.is(Loan::Earlier);
    bool HasHadTurn = Change.is(Loan::Task) || Each.is(Loan::Crossed);
    bool IsTaken = !Each.is(Loan::TakenLater) || Each.is(Loan::Taken) ||
                   (Each.is(Loan::Running) && HasHadTurn) || IsAwaited(Each);
    bool IsIterator = Each.is(Loan::Iterator) &&
                      Each.Target == Change.Target.then(Name::Owned);
    if (IsOwnChange || !IsTaken || (Change.is(Loan::Iterator) && !IsIterator))
      return true;
    // Two runs of one coroutine usually remove only their own elements.
    bool ErasesItsOwn = Change.is(Loan::Erases) && Change.is(Loan::Task) &&
                        Change.Coroutine == Each.Coroutine;
    bool TakeTurns =
        Change.is(Loan::Guarded) &&
        (Each.is(Loan::Guarded) || Body.is(Function::TakesAsyncMutex));
    if (ErasesItsOwn || TakeTurns)
      Each.Is |= Doubt::TakesTurns;
    if (!Each.is(Loan::TakenLater) && Now.isShared(Each.Target))
      Each.Is |= Doubt::OtherOwner;
    if (isSettledElsewhere(Each))
      Each.Is |= Doubt::OtherPath | Loan::Excused;
    Each.Is |= Loan::Dead | Loan::Invalidated |
               (Change.Is & (Doubt::Any | Loan::Resets));
    Each.Died = Change.Used;
    Each.Change = Change.Change;
    return true;
  });
}

void Interpreter::moveFrom(const Loans &Pointers, bool Abandons) {
  Loans Moved = Now.load(Pointers);
  for (const Loan &Pointer : Pointers) {
    Now.edit(Pointer.Target, [&](Loan &Each) {
      if (Each.is(Loan::Task) && Each.is(Loan::Queued) &&
          Pointer.Target.isOwned())
        return true;
      // A loan in no known field may belong to a field that stays.
      return Pointer.Target.slot() != Each.Slot &&
             !Each.is(Loan::Task | Loan::Handle | Loan::Running) &&
             !Pointer.Target.steps().empty() && Each.Target.isLocal();
    });
    Now.Shared.add(Loan{.Target = Pointer.Target});
    unlock([&](const Place &Held) { return Pointer.Target.contains(Held); });
  }
  if (Abandons)
    drop(Moved);
}

void Interpreter::unlock(llvm::function_ref<bool(const Place &)> Released) {
  bool Changed = false;
  Now.Locks = Now.Locks.edited([&](Loan &Each) {
    if (!Each.is(Loan::Settled) && Released(Each.Target)) {
      Each.Is |= Loan::Settled;
      Changed = true;
    }
    return true;
  });
  if (!Changed)
    return;
  Loans Published;
  Now.editMarked(Loan::Published, [&](const Place &, Loan &Each) {
    if (!Each.is(Loan::Settled))
      Published.add(Each);
    Each.Is &= ~Loan::Published;
    return true;
  });
  handOff(Now.reach(Published), 0);
}

void Interpreter::handOff(const Loans &Given, Marks Doubts) {
  passOn({Op::HandOff, {}, Doubts}, Given);
  if (!Body.is(Function::AwaitSuspend))
    return;
  for (const Loan &Each : Given.without(Loan::Settled))
    if (Each.Target == Place::argument(1))
      Now.HandOffs.add(
          Loan{.Is = (Doubts | Each.Is) & Doubt::Any, .Borrowed = here()});
}

} // namespace awaitlens::flow
