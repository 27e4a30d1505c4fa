// Who will resume a frame, and who destroys it.
#include "Flow/Transfer.h"

namespace awaitlens::flow {

using Kind = Observation::Kind;

Pointers parkingOf(const Memory &Now, const Pointer &Handle) {
  std::vector<Pointer> Found;
  for (const auto &[Which, Doubts] : familyOf(Now, Handle))
    for (const Action &Each : Now.task(Which)->Does)
      if (Each.Kind == Op::Park)
        Found.emplace_back(Each.On).mark(Doubts | Now.task(Which)->doubts());
  return Pointers(std::move(Found));
}

/// Whether the handle stands for one frame, and not for a container's.
static bool isOneFrame(const Walk &In, const Pointers &Handles) {
  if (Handles.size() != 1 || !Handles.front().Target.isOneObject() ||
      Handles.front().is(Trait::OneOfMany))
    return false;
  const Place &Frame = Handles.front().Target;
  return Frame.isCallers() ||
         llvm::any_of(In.Now.holdersOf(Frame), [&](const auto &Holder) {
           const Place &Object = Holder.first.Object;
           return Object.isLocal() &&
                  In.Body.Locals[Object.Index].is(Local::OneTask);
         });
}

static const Pointer *find(const Pointers &All, const Place &Target) {
  llvm::ArrayRef<Pointer> Found = All.under(Target);
  return Found.empty() || Found.front().Target != Target ? nullptr
                                                         : &Found.front();
}

void park(Walk &In, const Suspension &Point, const Pointers &Awaited) {
  Pointers Keepers;
  for (const Pointer &Each : Awaited)
    if (Each.isHandle())
      Keepers.add(parkingOf(In.Now, Each));
  if (Point.is(Suspension::Parks)) {
    // An awaiter that points at nothing knows its queue by name.
    Pointers Own = Awaited.empty() ? Pointer{Place::elsewhere()} : Awaited;
    Keepers.add(Own.edited([&](Pointer &Each) {
      Each = {.Target = Each.Target,
              .Doubts = Each.Doubts,
              .Past = In.Past.add({}, Moment::Suspended, In.here())};
      return true;
    }));
  }
  for (Pointer Each : Keepers.marked(In.pathDoubts())) {
    Each.HeldDepth.reset();
    In.note(Each, Moment::Lent, {}, In.Body.Label);
    if (Each.Target.isCallers())
      In.Seen.Later.push_back(
          {.Kind = Op::Park, .When = Phase::AtEnd, .On = Each});
  }
}

/// The resumed coroutine runs while the iterator that led to it is held.
static void holdIterators(Walk &In, const Pointers &Handles) {
  for (const Pointer &Handle : Handles) {
    const Place &Frame = Handle.Target;
    if (!Frame.isCallers() || !Frame.distance())
      continue;
    In.Now.editBorrowers(
        Frame.root(),
        [&](const Cell &, Holding &Contents) {
          Contents.Held = Contents.Held.edited([&](Pointer &Each) {
            if (Each.is(Trait::Iterator) && Each.Target.isOwned() &&
                Frame.startsWith(Each.Target) && !Each.HeldDepth) {
              Each.HeldDepth = Each.Target.steps().size();
              In.note(Each, Moment::Suspended, In.here());
            }
            return true;
          });
        },
        [](const Place &, Task &) {});
  }
}

void resumeDirectly(Walk &In, const Pointers &Handles, Doubt Doubts) {
  if (In.event().Kind == Op::Resume && !In.Body.is(Function::Coroutine))
    holdIterators(In, Handles);
  promise(In, Handles, /*IsDirect=*/true);
  if (!isOneFrame(In, Handles))
    return;
  Pointer Handle = Handles.front();
  Handle.mark(Doubts);
  EventId Origin = Handle.isHandle() ? Handle.Target.Index : 0;
  if (const Pointer *Before = find(In.Now.Destroyed, Handle.Target)) {
    Handle.Past = Before->Past;
    Handle.Doubts &= ~Doubt::MayNotRun;
    return In.observe(Kind::ResumedDead, {.On = Handle}, Origin);
  }
  const Task *State = Handle.isHandle() ? In.Now.task(Handle.Target) : nullptr;
  if (!State || State->Yields)
    return;
  bool HasBegun = State->Stages == Stage::Running && State->HasBegun;
  // Nothing is known of a finished task, but a generator never gets there.
  if (State->Stages == Stage::Finished || (HasBegun && State->IsImmediate)) {
    Handle.mark(State->Unsure);
    return In.observe(Kind::ResumedAtEnd, {.On = Handle}, Origin);
  }
  // A test of done() does not tell a task that waits for something else.
  if (HasBegun)
    for (const Pointer &Each :
         parkingOf(In.Now, Handles.front()).marked(Doubts & ~Doubt::MayNotRun))
      In.observe(Kind::ResumedTwice, {.On = Each}, Origin);
}

/// The target has the handle of a frame that ends at Where.
static void haunt(Walk &In, Pointer Ghost, Site Where) {
  Ghost.mark(In.pathDoubts());
  In.note(Ghost, Moment::Died, Where);
  if (Ghost.Target.isCallers() && !In.Body.is(Function::Main))
    In.observe(Kind::ResumedDead, {.Kind = Op::Park, .On = Ghost});
  else
    In.Now.Ghosts.add(Ghost);
}

/// What the frames wait for goes on to hold their handles.
static void leaveGhosts(Walk &In, const Pointers &Handles, Site Where) {
  for (const Pointer &Handle : Handles) {
    const Task *State =
        Handle.isHandle() ? In.Now.task(Handle.Target) : nullptr;
    if (!State || !State->is(Stage::Running) || !State->HasBegun)
      continue;
    for (Pointer Each : parkingOf(In.Now, Handle)) {
      const Event &Call = In.Body.Events[Handle.Target.Index];
      In.note(Each, Moment::Borrowed, Call.Where);
      if (Call.Subject)
        In.note(Each, Moment::Lent, {}, In.Body.Locals[Call.Subject].Label);
      haunt(In, Each, Where);
    }
  }
}

void leaveCopies(Walk &In, const Pointers &Handles) {
  for (const Pointer &Handle : Handles)
    for (const auto &[Holder, Doubts] : In.Now.holdersOf(Handle.Target)) {
      // A task that is moved leaves its handle, and a queue has a copy.
      const Pointers Held = In.Now.heldIn(Holder.Field);
      const Pointer *Copy = find(Held, Handle.Target);
      if (!Copy || !Copy->is(Trait::Copied))
        continue;
      if (Holder.Object == Place::local(Function::Result)) {
        if (!Handle.isHandle() || In.Now.IsUnwinding)
          continue;
        Pointer Returned{.Target = Handle.Target,
                         .Doubts = Doubts | Handle.Doubts};
        In.note(Returned, Moment::Died, In.here());
        In.observe(Kind::ResumedDead, {.Kind = Op::Exit, .On = Returned},
                   Handle.Target.Index);
        continue;
      }
      Pointer Ghost{.Target = Holder.Field, .Doubts = Doubts | Handle.Doubts};
      Story Told = In.Past.tell(Copy->Past);
      In.note(Ghost, Moment::Borrowed, Told.Used ? Told.Used : In.here());
      haunt(In, Ghost, In.here());
    }
}

/// The locals of a suspended frame are destroyed with it.
static void runCleanups(Walk &In, const Pointers &Handles) {
  if (!In.Now.hasTasks(Concern::Dead))
    return;
  for (const auto &[Which, Doubts] : familyOf(In.Now, Handles))
    if (const Task &State = *In.Now.task(Which); State.runs() && State.HasBegun)
      for (Action Each : State.Does) {
        Each.On.Doubts = (Each.doubts() | Doubts) & ~Doubt::AbnormalExit;
        if (Each.IsCleanup && Each.On.isDead())
          In.observe(Kind::DeadUsed, Each, Which.Index);
      }
}

void noteDestroyed(Walk &In, const Pointers &Handles, Site Where,
                   bool IsExplicit) {
  runCleanups(In, Handles);
  leaveGhosts(In, Handles, Where);
  if (Handles.size() != 1)
    return;
  Pointer Handle = Handles.front();
  // A callee may destroy only the last time that it is called.
  bool IsCertain = In.event().Kind != Op::Call;
  if (const Pointer *Before = find(In.Now.Destroyed, Handle.Target)) {
    Handle.Past = Before->Past;
    if (IsCertain)
      In.observe(Kind::DestroyedTwice, {.On = Handle},
                 Handle.isHandle() ? Handle.Target.Index : 0);
  } else if (IsExplicit && (IsCertain || Handle.isHandle()) &&
             isOneFrame(In, Handles)) {
    In.Now.Destroyed.add(Pointer{.Target = Handle.Target,
                                 .Past = In.Past.add({}, Moment::Died, Where)});
  }
}

void forgetHandlesIn(Walk &In, const Place &Holder) {
  In.Now.Promised = {};
  In.Now.Destroyed = In.Now.Destroyed.only(
      [&](const Pointer &Each) { return !Each.Target.startsWith(Holder); });
}

static void doubtParking(Walk &In, const Place &Which,
                         llvm::function_ref<bool(const Place &)> Chosen) {
  In.Now.editTask(Which, [&](Task &State) {
    State.Does = State.Does.edited([&](Action &Each) {
      Each.mark(when(Each.Kind == Op::Park && State.HasBegun &&
                         Chosen(Each.On.Target),
                     Doubt::MayHaveRun));
      return true;
    });
  });
}

void wakeParked(Walk &In, const Pointers &Signals) {
  for (const Pointer &Signal : Signals) {
    auto Overlaps = [&](const Place &Each) {
      return overlap(Each, Signal.Target);
    };
    for (const Place &Which : In.Now.tasksThatMayUse(Signal.Target))
      doubtParking(In, Which, Overlaps);
    if (Signal.Target.Kind == Root::Global)
      for (const Place &Which : In.Now.tasksThatMayUse(Place::elsewhere()))
        doubtParking(In, Which, [](const Place &Each) {
          return Each == Place::elsewhere();
        });
  }
}

void withdraw(Walk &In, const Pointers &Handles) {
  for (const Pointer &Handle : Handles.only(std::mem_fn(&Pointer::isHandle)))
    In.Now.editBorrowers(
        Handle.Target,
        [&](const Cell &Holder, Holding &Contents) {
          if (Holder.Object.isCallers())
            Contents.Held = Contents.Held.edited([&](Pointer &Each) {
              Each.mark(
                  when(Handle.Target.contains(Each.Target), Doubt::Withdrawn));
              return true;
            });
        },
        [](const Place &, Task &) {});
}

void inquire(Walk &In, const Pointers &Handles) {
  for (const auto &[Which, Doubts] : familyOf(In.Now, Handles))
    doubtParking(In, Which, [](const Place &) { return true; });
}

void promise(Walk &In, const Pointers &Handles, bool IsDirect) {
  const Pointer *Own =
      In.Body.is(Function::AwaitSuspend) && !In.Body.is(Function::ResumesOnce)
          ? find(Handles, Place::argument(1))
          : nullptr;
  if (!Own || any(Own->Doubts) || In.event().is(Event::Answers))
    return;
  // One call may both queue it and wake a thread.
  if (IsDirect && Handles.size() == 1 && !In.Now.Promised.empty() &&
      In.Past.tell(In.Now.Promised.front().Past).Borrowed != In.here())
    decline(In);
  // A callee may have done it on only some of its paths.
  In.Now.Promised =
      Pointers(In.pointerTo(Own->Target))
          .marked(when(In.event().Kind == Op::Call, Doubt::OtherPath));
}

void decline(Walk &In) {
  for (Pointer Each : In.Now.Promised) {
    Each.Doubts &= when(In.event().Kind == Op::Decline, In.event().Adds.Doubts);
    In.observe(Kind::ResumedTwice, {.Kind = Op::Decline, .On = Each});
  }
}

/// One object calls only one of its callbacks, as for success and for failure.
/// Two objects know nothing of each other.
void subscribe(Walk &In, const Pointers &Sources) {
  Place Source = Sources.empty() ? Place::elsewhere() : Sources.front().Target;
  // A part of the awaiter ends with the await.
  if (Source.object() == Place::argument(0) && !Source.isOwned())
    return;
  Doubt Doubts = In.event().Adds.Doubts;
  for (Pointer Earlier : In.Now.Subscribed) {
    if (Source.startsWith(Earlier.Target.owner()) ||
        Earlier.Target.startsWith(Source.owner()))
      continue;
    Earlier.Doubts &= Doubts;
    In.observe(Kind::ResumedTwice, {.Kind = Op::Subscribe, .On = Earlier});
  }
  In.Now.Subscribed.add(Pointers(In.pointerTo(Source)).marked(Doubts));
}

void enlist(Walk &In, const Pointer &Holder, const Pointers &Stored) {
  if (!In.Body.is(Function::AwaitSuspend) || !Holder.Target.isCallers())
    return;
  for (Pointer Each : Stored) {
    if (Each.Target != Place::argument(0) && Each.Target != Place::argument(1))
      continue;
    Each.Target =
        Each.Slot == Name::None ? Holder.Target : Holder.Target.then(Each.Slot);
    Each.mark(Holder.Doubts);
    In.observe(Kind::Enlisted, {.On = Each});
  }
}

/// Other pointers with that target may be to other nodes of the same list.
void endAwaiter(Walk &In, const Pointers &Holders) {
  for (const Pointer &Holder : Holders)
    In.Now.editCells(Holder.Target, [&](const Cell &, Holding &Contents) {
      Contents.Held = Contents.Held.edited([&](Pointer &Each) {
        if (Each.isPlain() && !Each.isDead()) {
          Each.Ended = Ending::Resumed;
          In.note(Each, Moment::Died, In.here());
        }
        return true;
      });
    });
}

/// Whether the call that gives this task may throw instead.
static bool mayRefuse(const Walk &In, const Pointer &Handle) {
  const Summary *Callee =
      Handle.isHandle() ? makerOf(In, Handle.Target) : nullptr;
  return Callee && Callee->Throws;
}

/// A task that a model gives is no frame, and stands for those that it wraps.
static Pointers unwrapped(const Walk &In, const Pointers &Handles) {
  std::vector<Pointers> Found;
  for (const Pointer &Each : Handles) {
    const Task *State = Each.isHandle() ? In.Now.task(Each.Target) : nullptr;
    if (!State || In.Body.Events[Each.Target.Index].Subject) {
      Found.emplace_back(Each);
      continue;
    }
    for (const Action &Inner : State->Does.marked(Each.Doubts))
      if (Inner.On.isHandle())
        Found.emplace_back(Inner.On);
  }
  return Pointers::unite(Found);
}

void discard(Walk &In, const Pointers &Dropped) {
  Pointers Handles = unwrapped(In, Dropped);
  Doubt Doubts = In.event().Adds.Doubts;
  if (llvm::none_of(Handles, std::bind_front(mayRefuse, std::cref(In))))
    Doubts &= ~Doubt::MeantToThrow;
  for (const Pointer &Each : Handles.marked(Doubts)) {
    const Task *State = Each.isHandle() ? In.Now.task(Each.Target) : nullptr;
    if (!State || State->Yields || !In.Body.Events[Each.Target.Index].Subject ||
        llvm::any_of(keepersOf(In.Now, Each.Target), [](const auto &Keeper) {
          return Keeper.first.isCallers();
        }))
      continue;
    // One of several calls in a loop is also finished, from an earlier turn.
    bool IsIdle = State->is(Stage::Idle) && !State->runs() && !State->HasBegun;
    // One that has left its handle somewhere is resumed after its end.
    bool IsCutShort = State->is(Stage::Running) && State->HasBegun &&
                      !State->IsImmediate && parkingOf(In.Now, Each).empty();
    if (IsIdle || IsCutShort)
      In.observe(Kind::Discarded,
                 {.When = IsIdle ? Phase::AtStart : Phase::Running, .On = Each},
                 Each.Target.Index);
  }
}

} // namespace awaitlens::flow
