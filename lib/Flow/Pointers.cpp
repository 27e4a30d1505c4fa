// Following, storing and removing pointers.
#include "Flow/Transfer.h"

namespace awaitlens::flow {

/// Behind a pointer, a use says only that the object must be alive.
static Pointer coarse(Pointer Used) {
  if (Used.Target.distance() && !Used.Target.isBeyond())
    Used.Target = Used.Target.object();
  return Used;
}

void use(Walk &In, const Pointers &Followed, Op Kind) {
  for (const Pointer &Each : Followed)
    if (Each.isPlain())
      meet(In, {.Kind = Kind, .On = Each}, 0);
}

void meet(Walk &In, const Action &Done, EventId Origin) {
  const Pointer &On = Done.On;
  // The owner that it came from has ended, so it relies on some other.
  if (On.isDead() && On.Doubts == Doubt::OtherOwner &&
      Done.Class != Name::None && In.event().Kind == Op::Suspend) {
    Action Bare = Done;
    Bare.On.Doubts = Doubt::None;
    In.observe(Observation::Kind::LeftRunning, Bare, Origin);
  }
  if (On.isDead())
    return In.observe(Observation::Kind::DeadUsed, Done, Origin);
  if (On.HeldDepth && Done.isUse() && !Done.LooksInside &&
      (On.held().isOwned() || On.Target.Kind == Root::ThreadLocal)) {
    Action Held = Done;
    Held.mark(when(On.is(Trait::InShared) ||
                       (On.Target.isCallers() && In.Now.isShared(On.held())),
                   Doubt::OtherOwner));
    In.observe(Observation::Kind::HeldUsed, Held, Origin);
  }
  if (!In.Body.is(Function::AwaitSuspend)) {
    if (On.Target.object() == Place::argument(0))
      for (const Pointer &Given : In.Now.HandOffs)
        passOn(In, {Op::UseLate, Given.Doubts | On.Doubts},
               Pointer{On.Target.object()});
  } else if (On.Target.object() == Place::argument(0) ||
             On.Target.object() == Place::argument(1))
    for (Pointer Given :
         In.Now.HandOffs.marked(On.Doubts & Doubt::AtomicProtocol)) {
      Given.Target = On.Target;
      In.observe(Observation::Kind::AfterHandOff, {.On = Given});
    }
  if (In.Body.is(Function::EndsOwnedFrame) &&
      (On.Target.object() == Place::argument(0) ||
       On.Target.object() == Place::argument(1)))
    for (const Pointer &Signal : In.Now.Notified.only([](const Pointer &Each) {
           return Each.Target != Place::argument(0);
         }))
      In.observe(Observation::Kind::AfterHandOff,
                 {.Kind = Op::Notify, .On = Signal});
  if (In.Now.Suspended)
    need(In, Done, Origin != 0);
  else if (Done.Kind == Op::Signal)
    passOn(In, {.Kind = Op::Signal, .OnlyCancels = On.is(Trait::Cancels)}, On);
  else if (On.Target.Kind == Root::Argument)
    passOn(In, {Op::Use}, coarse(On));
}

void need(Walk &In, Action Done, bool IsOfTask) {
  Pointer &On = Done.On;
  bool Changes = Done.Kind == Op::Invalidate;
  // What it finds in a container after the suspension is there by then.
  if (!Changes && !Done.LooksInside) {
    Place Needed = On.held().isOwned() ? On.held() : On.Target.owner();
    // An iterator into the object is none into what holds that.
    if (Needed != On.Target && On.Target.innermostOwner().startsWith(Needed))
      On.Traits &= ~(Trait::Iterator | Trait::Walks);
    On.Target = Needed;
  }
  if (On.Target.Kind != Root::Argument &&
      !(On.Target.Kind == Root::Global &&
        (On.Target.isOwned() || Changes || Done.Kind == Op::Signal)))
    return;
  bool IsThis = On.Target.root() == Place::argument(0);
  bool IsClosure =
      In.Body.is(Function::Lambda) && On.Target.object() == Place::argument(0);
  if ((In.Now.Pinned || In.Now.SeenAlive) && IsThis && !IsClosure)
    return;

  if (!Done.ViaClosure)
    In.note(On, Moment::Lent, In.Body.Where, In.Body.Label);
  if (!IsOfTask ? !Changes : !In.Past.tell(On.Past).Used)
    In.note(On, Moment::Used, In.here());
  Done.When = In.Now.PastFirstAwait ? Phase::Running : Phase::AtStart;
  Done.IsCleanup |=
      In.Now.IsUnwinding && In.event().is(Event::Finalises) && Done.isUse();
  Done.IsGuarded |= In.Body.is(Function::TakesAsyncMutex);
  Done.ViaClosure |= In.Body.is(Function::Lambda) && IsThis;
  Done.LooksInside = On.Target.isOwned() && !Changes;
  if (!Done.LooksInside)
    In.note(On, Moment::Suspended, In.Now.Suspended);
  On.Doubts |=
      In.pathDoubts() |
      when(Done.LooksInside && In.Now.isShared(On.Target), Doubt::OtherOwner) |
      when(In.Body.is(Function::UnknownStart) && !In.Now.PastFirstAwait,
           Doubt::UnknownStart);
  On.Traits &= Action::KeptTraits;
  On.mark(when(!IsOfTask && Done.Kind == Op::Use &&
                   On.held().distance() < On.Target.distance(),
               Trait::Reread));
  On.Slot = Name::None;
  On.HeldDepth.reset();
  if (!Changes && Done.Kind != Op::Signal && !Done.LooksInside)
    On = coarse(On);
  classify(In, Done, IsOfTask);
  for (const Pointer &Signal : In.Now.Notified)
    if (Done.Kind == Op::Use && !IsOfTask &&
        !overlap(Signal.Target, On.Target)) {
      Done.IsLate = true;
      In.Seen.Later.push_back(
          {.Kind = Op::Notify, .When = Phase::AtEnd, .On = Signal});
    }
  StepsTaken += StepsToMakeOne;
  In.Seen.Later.push_back(Done);
  // Only a caller knows whether the argument lay in such a container.
  if (Done.Kind == Op::Use && On.Target.isInParameter() && !On.Doubts)
    for (const Pointer &Container : In.Now.Thinned) {
      StepsTaken += StepsToMakeOne;
      In.Seen.Later.emplace_back(Done).After = Container.Target.sharedName();
    }
}

/// Where the inner parts of the caller's structures point among themselves is
/// of no interest, and there are many ways that they can.
static bool isRelinking(const Place &Into, const Place &Stored) {
  if (!Into.isCallers() || !Stored.isCallers() || !Stored.distance())
    return false;
  auto HasLink = [](const Place &Each) {
    return llvm::is_contained(Each.steps(), Name::Link);
  };
  bool ShareField = llvm::any_of(Stored.steps(), [&](Name Step) {
    return isField(Step) && llvm::is_contained(Into.steps(), Step);
  });
  return Stored.isBeyond() ||
         (Into.distance() && (ShareField || Stored.distance() > 1 ||
                              HasLink(Into) || HasLink(Stored)));
}

void repoint(Walk &In, const Place &Holder) {
  for (const Place &Which : In.Now.tasksThatMayUse(Holder)) {
    if (llvm::none_of(In.Now.task(Which)->Does.under(Holder),
                      std::mem_fn(&Action::isUse)))
      continue;
    Pointers Before = In.Now.heldIn(Holder);
    auto WasItsTarget = [&](const Pointer &Needed) {
      return llvm::any_of(Before, [&](const Pointer &Old) {
        return Old.Target.contains(Needed.Target);
      });
    };
    In.Now.editTask(Which, [&](Task &Reader) {
      Reader.Does = Reader.Does.edited([&](Action &Each) {
        Each.mark(when(Each.On.is(Trait::Reread) && WasItsTarget(Each.On),
                       Doubt::Repointed));
        return true;
      });
    });
  }
}

static void overwrite(Walk &In, const Pointers &Targets,
                      const Pointers &Stored) {
  const Place &Into = Targets.front().Target;
  if (llvm::any_of(Targets,
                   [&](const Pointer &Each) { return Each.Target != Into; }))
    return;
  // A new object's fields held nothing, whatever its neighbours' hold.
  if (In.Body.is(Function::Structor) && !In.Body.is(Function::Destructor) &&
      Into.object() == Place::argument(0))
    return release(In, Into, Op::Release);
  if (Into.isCallers())
    return perform(In, {Op::Release}, Targets);
  bool IsElement =
      !Into.isOneObject() || llvm::all_of(Targets, [](const Pointer &Each) {
        return Each.is(Trait::OneOfMany);
      });
  if (IsElement && Stored.empty())
    return;
  if (!IsElement)
    repoint(In, Into);
  // Each turn of a loop fills an element with a borrow of its own variable.
  auto IsKept = [&](const Pointer &Old) {
    return !Old.isDead() || !Old.Target.isLocal() ||
           llvm::none_of(Stored, [&](const Pointer &New) {
             return New.Target == Old.Target;
           });
  };
  In.Now.editCells(Into, [&](const Cell &Holder, Holding &Each) {
    if (IsElement)
      Each.Held = Each.Held.only(IsKept);
    else if (Holder.Field.startsWith(Into))
      Each = {};
  });
}

void store(Walk &In, const Pointers &Into, const Pointers &Stored,
           bool Replaces) {
  Pointers Targets = Into.only(
      [](const Pointer &Each) { return Each.Target.Kind != Root::Code; });
  if (Targets.empty())
    return;
  if (Replaces)
    overwrite(In, Targets, Stored);
  // A story names the place where a borrow was last put away.
  Pointers Kept = Stored.edited([&](Pointer &Each) {
    if ((Each.isPlain() || Each.is(Trait::Copied)) && !Each.isDead())
      In.note(Each, Moment::Used, In.here());
    if (Each.Target.isLocal())
      In.Exposed.insert(Each.Target.Index);
    return true;
  });
  Kept = queueClosures(In, Kept);
  if (Kept.has(Concern::Handle))
    letRun(In, Kept.only([&](const Pointer &Each) {
      const Task *Job = Each.isHandle() ? In.Now.task(Each.Target) : nullptr;
      return Job && !Job->Yields && Each.is(Trait::Queued);
    }),
           Stage::Running);
  // Whoever finds the awaiter needs its handle, whatever the protocol.
  if (In.Body.is(Function::AwaitSuspend) && In.event().Kind == Op::Store &&
      Targets.front().Target.object() == Place::argument(0) &&
      !Kept.under(Place::argument(1)).empty())
    for (const Pointer &Each : In.Now.Notified)
      if (Each.Target == Place::argument(0))
        In.observe(Observation::Kind::AfterHandOff, {.On = Each});
  if (In.Body.is(Function::AwaitSuspend) && !Targets.front().Doubts)
    promise(In, Kept.only([](const Pointer &Each) {
      return Each.is(Trait::Queued);
    }),
            /*IsDirect=*/true);
  for (const Pointer &Holder : Targets) {
    if (In.isOverBudget())
      return;
    enlist(In, Holder, Kept);
    Marks Added(
        Holder.Doubts,
        (Holder.Traits & (Trait::OneShot | Trait::Unseen)) |
            when(Replaces && Holder.Target.isInParameter() &&
                     In.Body.is(Function::Coroutine),
                 Trait::Assigned) |
            when(Holder.Target.isCallers() && !In.Now.Locks.Held.empty(),
                 Trait::Published));
    In.Now.insert(Holder.Target, Kept.edited([&](Pointer &Each) {
      Each.mark(Added);
      Each.mark(when(Replaces && Holder.Target.isCallers() &&
                         Each.Target.isLent() && !Each.Target.distance(),
                     Trait::PutAside));
      // Whoever changes a structure's container mends its own index of that.
      Each.mark(when(Each.is(Trait::Iterator) &&
                         !Holder.Target.steps().empty() &&
                         Holder.Target.object() == Each.Target.object(),
                     Doubt::OtherPath));
      return !isRelinking(Holder.Target, Each.Target) ||
             In.Now.task(Each.Target);
    }));
  }
}

void release(Walk &In, const Place &Holder, Op Kind, const Pointers &Spared) {
  forgetHandlesIn(In, Holder);
  if (Holder.isCallers())
    In.Emptied.insert(Holder);
  if (Holder.isOneObject())
    repoint(In, Holder);
  // A task may keep its state on the heap. Writing a field of that ends
  // nothing.
  bool IsInsideOwned = Holder.isOwned() && Holder.steps().back() != Name::Owned;
  In.Now.editCells(Holder, [&](const Cell &Within, Holding &Contents) {
    // What a frame holds stands for its result, which a write to one field of
    // the promise leaves alone.
    if (Within.Field.Kind == Root::Task && Within.Field.steps().empty() &&
        Holder.steps().size() > 1)
      return;
    Contents.takeBack([&](const Pointer &Each) {
      const Task *Held = Each.isHandle() ? In.Now.task(Each.Target) : nullptr;
      bool GoesOn = Held && ((Kind == Op::Dequeue && Each.is(Trait::Queued)) ||
                             (IsInsideOwned && Held->runs()));
      return !GoesOn && Spared.under(Each.Target).empty();
    });
  });
}

void moveFrom(Walk &In, const Pointers &Holders, bool Abandons) {
  Pointers Moved = In.Now.load(Holders);
  for (const Pointer &From : Holders) {
    In.Now.editCells(From.Target, [&](const Cell &Holder, Holding &Contents) {
      // What is in no known field may belong to a field that stays.
      bool MayStay = !Holder.Field.startsWith(Cell::of(From.Target).Field);
      Contents.Held = Contents.Held.only([&](const Pointer &Each) {
        return Each.isHandle() ? Each.is(Trait::Queued) && From.Target.isOwned()
                               : MayStay && Each.Target.isOwn();
      });
    });
    In.Now.addCoOwner({From.Target});
    if (From.Target.isCallers()) {
      forgetHandlesIn(In, From.Target);
      In.Emptied.insert(From.Target);
    }
    unlock(In, From.Target);
  }
  // One that has not started is of use only to whoever has copied its handle.
  if (Abandons)
    drop(In, Moved.only([&](const Pointer &Each) {
      const Task *State = In.Now.task(Each.Target);
      return State && State->runs();
    }),
         /*Cancels=*/false);
}

void expose(Walk &In, const Pointers &Given) {
  // What lies beyond the longest path may be anything that its start leads to.
  Pointers All = In.Now.reach(Given.edited([](Pointer &Each) {
    Each.Target = Each.Target.isBeyond() ? Each.Target.root() : Each.Target;
    return true;
  }));
  for (const Pointer &Each : All)
    if (Each.Target.isLocal())
      In.Result.Exposures.try_emplace(Each.Target.Index, In.At);
  passOn(In, {Op::Expose}, All);
}

Pointers except(Walk &In, const Pointers &All, const Pointers &Excluded,
                Marks Instead) {
  auto Edit = [&](Pointer &Each) {
    bool IsInside = llvm::any_of(Excluded, [&](const Pointer &Other) {
      return Other.Target.contains(Each.Target);
    });
    if (IsInside)
      Each.mark(Instead);
    return !IsInside || bool(Instead);
  };
  for (const auto &[Which, Doubts] : familyOf(In.Now, All))
    In.Now.editTask(Which, [&](Task &Each) {
      Each.Does = Each.Does.edited([&](Action &Done) { return Edit(Done.On); });
    });
  return All.edited(Edit);
}

} // namespace awaitlens::flow
