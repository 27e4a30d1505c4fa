// From each operation to the code that does it.
#include "Flow/Transfer.h"

namespace awaitlens::flow {

/// In a loop, an event makes its tasks again.
static void ageTasks(Walk &In) {
  for (const Place &Latest : In.Now.tasksOf(In.At)) {
    if (Latest.IsOlder)
      continue;
    In.Now.age(Latest);
    forgetHandlesIn(In, Latest);
    In.Now.age(Latest.yielded());
    for (Value Input : llvm::concat<const Value>(
             In.event().Inputs, llvm::ArrayRef(In.event().Assumed)))
      In.Values[Input] = In.Values[Input].edited([&](Pointer &Each) {
        Each.Target.IsOlder |= Each.Target.root() == Latest;
        return true;
      });
  }
}

void ageDetachedTasks(Walk &In, EventId Head) {
  for (const Place &Which : In.Now.tasksWith(Concern::Unfinished)) {
    // One that changes what it looks into stays apart, to meet the older ones
    // there.
    if (!Which.IsDetached || Which.IsOlder || Which.Index <= Head ||
        llvm::any_of(In.Now.task(Which)->Does,
                     std::bind_front(changesWhatIsHeld,
                                     std::cref(In.Now.task(Which)->Does))))
      continue;
    // That the older ones may have finished says nothing of this one.
    Place Older = Which;
    Older.IsOlder = true;
    In.Now.editTask(Older, [](Task &Each) {
      Each.Does = Each.Does.marked(std::exchange(Each.Unsure, Doubt::None));
    });
    In.Now.age(Which);
  }
}

static Pointers argument(Walk &In) {
  Place Given = Place::argument(In.event().Subject);
  In.Classes[Given] = In.event().Label;
  In.TakesHandler |= In.event().is(Event::Callable);
  if (In.event().is(Event::Runs))
    In.Now.addTask(Given, {.Stages = Stage::Running});
  // No variable holds `this`, so its object's end has not reached it.
  if (In.Body.is(Function::Coroutine))
    for (const Pointer &Gone : In.Now.Freed.under(Given))
      if (Gone.Target == Given)
        return Gone;
  return Pointers(In.pointerTo(Given)).marked(In.event().Adds);
}

static Pointers owned(Walk &In, const Pointers &Owners) {
  return follow(Owners, Name::Owned).edited([&](Pointer &Each) {
    Each.Traits &= ~Trait::Iterator;
    Each.mark(In.event().Adds);
    if (!Each.isDead() && (!Each.held().isOwned() || Each.is(Trait::Iterator)))
      In.note(Each, Moment::Borrowed, In.here());
    return true;
  });
}

static std::optional<Pointers> compute(Walk &In, const Pointers &A) {
  const Event &Current = In.event();
  auto Named = [&](Root Kind) {
    return Pointers(In.pointerTo({Kind, 0, Current.Label}))
        .marked(Current.Adds);
  };
  switch (Current.Kind) {
  case Op::Address:
    return In.pointerTo(Place::local(Current.Subject));
  case Op::Argument:
    return argument(In);

  case Op::Global:
    return Named(Root::Global);
  case Op::ThreadLocal:
    return Named(Root::ThreadLocal);
  case Op::Code:
    if (const Summary *Code = In.World.summaryOf(Current.Label))
      In.Result.Effects.Open |= Code->Open;
    return Named(Root::Code);
  case Op::Field:
    return follow(A, Current.Label).marked(Current.Adds);
  case Op::Owned:
    return owned(In, A);
  case Op::Element:
    use(In, A);
    return A.edited([](Pointer &Each) {
      Each.Traits &= ~Trait::Iterator;
      return true;
    });
  case Op::Load:
    use(In, A);
    return In.Now.load(A, Current.Adds.Traits);
  case Op::Union: {
    llvm::SmallVector<Pointers> Parts;
    for (Value Input : Current.Inputs)
      Parts.push_back(In.Values[Input]);
    return Pointers::unite(Parts).marked(Current.Adds);
  }
  case Op::Reach:
    return In.Now.reach(A);
  case Op::Except:
    return except(In, A, In.input(1), Current.Adds);
  case Op::Lend:
    return lend(In, A, Current.Label);
  case Op::Defer:
    return defer(In);
  case Op::Call:
    return call(In);
  case Op::Suspend:
    return suspend(In);
  default:
    return std::nullopt;
  }
}

static void forgetNull(Walk &In, const Pointers &Tested) {
  if (Tested.size() != 1 || Tested.front().is(Trait::OneOfMany) ||
      !Tested.front().Target.isOneObject())
    return;
  In.Now.editCells(
      Tested.front().Target, [&](const Cell &Holder, Holding &Each) {
        if (Holder.Field == Tested.front().Target)
          Each.Held = Each.Held.only(std::mem_fn(&Pointer::isHandle));
      });
}

static void recall(Walk &In, const Pointers &Handles) {
  auto &Before = In.Recalled[In.At];
  Before.clear();
  for (const auto &[Which, Doubts] : familyOf(In.Now, Handles))
    Before.emplace_back(Which, *In.Now.task(Which));
}

static void act(Walk &In, const Pointers &A) {
  const Event &Current = In.event();
  Deed What{Current.Kind, Current.Adds.Doubts, Current.How, In.here(),
            Current.Label};
  switch (Current.Kind) {
  case Op::Branch:
    // An exception from await_suspend resumes the coroutine, as `false` does.
    if (Current.is(Event::Throws) && !Current.Unwind)
      decline(In);
    In.Result.Effects.Throws |=
        Current.is(Event::Throws) && !In.Body.is(Function::Coroutine);
    return;
  case Op::Read:
  case Op::Overwrite:
  case Op::Consult:
  case Op::Cancel:
    return;
  case Op::Catch:
    return In.Now.stopUnwinding();
  case Op::Exit:
    return leaveFunction(In);
  case Op::Begin:
    if (In.Body.Locals[Current.Subject].is(Local::Heap))
      In.Now.age(Place::local(Current.Subject));
    In.Now.clear(Place::local(Current.Subject));
    return;
  case Op::End:
    return endLocal(In, Current.Subject);
  case Op::Store:
  case Op::Insert:
    use(In, A);
    return store(In, A, In.input(1), Current.Kind == Op::Store);
  case Op::Empty:
    return forgetNull(In, A);
  case Op::CoOwn:
    return coOwn(In, A, In.input(1));
  case Op::CopyOwner:
    return copyOwner(In, A, In.input(1));
  case Op::Adopt:
    return adopt(In, A);
  case Op::Succeed:
    return succeed(In, A, In.input(1));
  case Op::Give:
    return give(In, A);
  case Op::Disown:
    for (const Pointer &Each : A)
      disown(In, Each.Target);
    return;
  case Op::Detach:
    if (In.input(1).empty())
      break;
    letRun(In, A, Stage::Running, What.Doubts);
    return In.Now.insert(In.input(1).front().Target, A);
  case Op::DetachJob:
    letRun(In, A.only(std::mem_fn(&Pointer::isHandle)), Stage::Detached);
    return In.Now.insert(Place::elsewhere(),
                         A.only([&](const Pointer &Each) {
                            // What the awaiter leads to lasts while its
                            // coroutine is suspended.
                            return In.Body.is(Function::AwaitSuspend)
                                       ? Each.Target.isLocal()
                                       : Each.isPlain();
                          }).marked(Trait::Queued));
  case Op::Invalidate:
    // An element that was held across a suspension is usually the task's own.
    if (What.How == Change::Erased &&
        llvm::any_of(In.input(1), [](const Pointer &Each) {
          return Each.HeldDepth.has_value();
        }))
      What.Doubts |= Doubt::TakesTurns;
    break;
  case Op::Wait:
  case Op::Poll:
    if (const Summary *Callee = In.World.summaryOf(Current.Label);
        Callee && !Callee->awaitsSignal())
      return;
    if (!Current.Inputs.empty())
      break;
    doubtAll(In, Doubt::MayHaveRun);
    return doubtLeftBehind(In, What.Doubts);
  case Op::Block:
    return block(In, A);
  case Op::Finish:
    return joinThreads(In, A);
  case Op::Drain:
    return drain(In, A);
  case Op::Step:
    return step(In);
  case Op::Recall:
    return recall(In, A);
  case Op::Restore:
    for (const auto &[Which, Before] : In.Recalled[Current.Inputs.front()]) {
      In.Now.editTask(Which, [](Task &Each) { Each = {}; });
      In.Now.addTask(Which, Before);
    }
    return;
  case Op::Pin:
  case Op::Unpin:
    In.Now.Pinned = Current.Kind == Op::Pin;
    return;
  case Op::Refused:
    In.Now.HandOffs = In.Now.HandOffs.marked(Doubt::OtherPath);
    In.Now.Promised = {};
    return;
  case Op::Denied:
    for (const Place &Which : In.Now.tasksOf(Current.Inputs.front()))
      In.Now.editTask(Which, [&](Task &Each) {
        Each.Does = Each.Does.marked(when(!Which.IsOlder, Doubt::OtherPath));
      });
    return;
  case Op::Keep:
    for (const Pointer &Holder : A)
      for (const Pointer &Each : In.input(1))
        if (Holder.Target.isLocal() && Each.Target.isLocal())
          In.Result.Holders[Each.Target.Index].insert(Holder.Target.Index);
    return;
  case Op::Decline:
    return decline(In);
  case Op::Wake:
    return endAwaiter(In, A);
  case Op::Discard:
    return discard(In, A);
  case Op::Inquire:
    return inquire(In, A);
  case Op::FallOff:
    return In.observe(Observation::Kind::FellOff,
                      {.On = {.Doubts = What.Doubts}});
  case Op::Instance:
    for (const Pointer &Each : A)
      if (Each.Target.isCallers())
        In.Result.Instances.try_emplace(Each.Target, Current.Label);
    return;
  case Op::Dispose:
    for (const Pointer &Each : A.empty() ? Pointer{Place::elsewhere()} : A)
      In.observe(Observation::Kind::Disposed,
                 {.On = {.Target = Each.Target, .Doubts = What.Doubts},
                  .Class = Current.Label});
    return;
  case Op::Failed:
    In.Now.Vouched = {};
    return;
  case Op::Tie:
    return tie(In);
  case Op::Recheck:
    return In.Now.editCells(Concern::Any, [](const Cell &, Holding &Contents) {
      Contents.Held = Contents.Held.edited([](Pointer &Each) {
        Each.mark(when(Each.HeldDepth && Each.Target.isCallers() &&
                           Each.Target.isOwned(),
                       Doubt::Rechecked));
        return true;
      });
    });
  case Op::Alive:
    In.Now.SeenAlive = true;
    return;
  default:
    break;
  }
  perform(In, What, A);
}

/// The origin of the one task that the event is given, if that has not started.
static std::optional<EventId> idleInput(const Walk &In) {
  if (!llvm::is_contained({Op::Call, Op::Join}, In.event().Kind) ||
      !In.Now.hasTasks(Concern::Unfinished))
    return std::nullopt;
  Pointers Handles = tasksGiven(In);
  const Task *Only =
      Handles.size() == 1 ? In.Now.task(Handles.front().Target) : nullptr;
  if (!Only || Only->Stages != Stage::Idle)
    return std::nullopt;
  return Handles.front().Target.Index;
}

static bool hasFinished(const Memory &Now, EventId Origin) {
  return llvm::none_of(Now.tasksOf(Origin), [&](const Place &Each) {
    return Now.task(Each)->isUnfinished();
  });
}

Pointers evaluate(Walk &In) {
  if (llvm::is_contained({Op::Call, Op::Lend, Op::Defer, Op::Invoke},
                         In.event().Kind))
    ageTasks(In);
  Pointers A = In.input(0);
  std::optional<EventId> Idle = idleInput(In);
  std::optional<Pointers> Computed = compute(In, A);
  if (!Computed)
    act(In, A);
  if (Idle && hasFinished(In.Now, *Idle))
    In.Result.RunAtOnce.insert(*Idle);
  return std::move(Computed).value_or(Pointers());
}

/// What a task needs of the caller's may be another task, which it runs.
static Pointers withNeeds(const Walk &In, const Pointers &Handles) {
  return Pointers::unite({Handles, needsOf(In.Now, Handles)});
}

/// A handle that was made from a promise points into its frame.
static Pointers asHandles(const Pointers &Subjects) {
  return Subjects.edited([](Pointer &Each) {
    if (Each.Target.Kind == Root::Task && Each.Target.steps().size() == 1 &&
        Each.Target.Path[0] != Name::Result)
      Each.Target = Each.Target.root();
    return true;
  });
}

void perform(Walk &In, const Deed &What, const Pointers &Subjects) {
  Pointers Passed = Subjects;
  switch (What.Kind) {
  case Op::Signal:
    wakeParked(In, Subjects);
    if (!Subjects.empty() && In.event().Kind == Op::Call)
      giveWay(In, Subjects);
    [[fallthrough]];
  case Op::Use:
    return use(In, Subjects.marked(What.Doubts), What.Kind);
  case Op::UseLate:
    return use(In, Subjects.marked(What.Doubts));
  case Op::Adopt:
    In.Originals[In.At].add(Subjects);
    return;
  case Op::Expose:
    return expose(In, Subjects);
  case Op::Discard:
    return noteDropped(In, Subjects);
  case Op::Enrol:
    for (const Pointer &Each : Subjects)
      In.Enrolled.insert(Each.Target);
    break;
  case Op::Notify:
    // The thread that waits needs the lock too.
    if (!In.Now.Locks.Held.empty())
      return;
    notify(In, Subjects);
    break;
  case Op::Resume:
    resumeDirectly(In, Subjects, What.Doubts);
    break;
  case Op::Exhaust:
    if (Subjects.size() == 1 && !Subjects.front().is(Trait::OneOfMany))
      In.Now.editTask(Subjects.front().Target,
                      [](Task &Each) { Each.Stages = Stage::Finished; });
    break;
  case Op::Scrap:
    if (!What.Doubts)
      noteDestroyed(In, In.Now.load(Subjects).only([&](const Pointer &Each) {
        // Each turn of a loop fills an element of its own.
        return !Each.Target.IsOlder || !Subjects.front().is(Trait::OneOfMany);
      }),
                    What.Where,
                    /*IsExplicit=*/false);
    // A caller could not tell that element from the others.
    Passed = Subjects.only(
        [](const Pointer &Each) { return !Each.is(Trait::OneOfMany); });
    break;
  case Op::Start: {
    Pointers Handles = asHandles(Subjects);
    Passed = withNeeds(In, Handles);
    start(In, Handles);
    break;
  }
  // The summary has these two from the state of the tasks at the exit.
  case Op::Post:
    return letRun(In, Subjects, Stage::Running, What.Doubts);
  case Op::Detach:
    return letRun(In, Subjects, Stage::Detached, What.Doubts);
  case Op::Join:
    Passed = withNeeds(In, Subjects);
    runToEnd(In, Subjects);
    break;
  case Op::Destroy: {
    Passed = withNeeds(In, Subjects);
    // Code that asks first leaves a running task alone.
    Pointers Ended = Subjects.only([&](const Pointer &Each) {
      const Task *State = In.Now.task(Each.Target);
      return !(What.Doubts & Doubt::MayNotRun) || !State || !State->runs() ||
             State->IsImmediate;
    });
    if (any(What.Doubts & Doubt::Withdrawn))
      withdraw(In, Ended);
    noteDestroyed(In, Ended, What.Where, /*IsExplicit=*/true);
    destroyFrames(In, Ended);
    break;
  }
  case Op::HandOff:
    promise(In, Subjects.marked(What.Doubts), /*IsDirect=*/true);
    return handOff(In, In.Now.reach(Subjects), What.Doubts);
  case Op::HandOffHandle:
    return handOff(In, Subjects, What.Doubts);
  case Op::Move:
  case Op::Abandon:
    moveFrom(In, Subjects, What.Kind == Op::Abandon);
    break;
  case Op::Release:
  case Op::Dequeue:
    for (const Pointer &Each : Subjects)
      release(In, Each.Target, What.Kind);
    break;
  case Op::Share:
    for (const Pointer &Each : Subjects)
      In.Now.addCoOwner({Each.Target});
    break;
  case Op::ShareSelf:
    shareSelf(In, Subjects, What.Label);
    break;
  case Op::Invalidate:
    changeContainers(In, What, Subjects);
    if (What.How == Change::Added)
      return;
    break;
  case Op::Delete:
    deleteObject(In, Subjects, What.Doubts, Ending::Destroyed);
    break;
  case Op::Wait:
  case Op::Poll:
    awaitSignal(In, Subjects, What.Kind == Op::Poll);
    Passed = Subjects.only(
        [](const Pointer &Each) { return Each.Target.Kind == Root::Argument; });
    break;
  case Op::Lock:
    return lock(In, What, Subjects);
  case Op::Unlock:
    Passed = Subjects.only(
        [&](const Pointer &Each) { return !unlock(In, Each.Target); });
    break;
  case Op::Invoke:
    return invoke(In, Subjects);
  case Op::InvokeOnce:
    return invokeOnce(In, Subjects);
  default:
    return;
  }
  passOn(In, What, Passed);
}

void passOn(Walk &In, const Deed &What, const Pointers &Subjects) {
  bool Lasts = llvm::is_contained(
      {Op::Release, Op::Dequeue, Op::Unlock, Op::Delete, Op::Scrap, Op::Enrol},
      What.Kind);
  // A coroutine's wait is over only when its task is.
  bool IsLater = bool(In.Now.Suspended);
  if (isWait(What.Kind))
    IsLater = In.Body.is(Function::Coroutine);
  else if (IsLater && !Lasts)
    return;
  for (const Pointer &Each : Subjects) {
    if (!Each.Target.isCallers())
      continue;
    StepsTaken += StepsToMakeOne;
    CallEffect New{What, Each.Target};
    New.What.Doubts |= Each.Doubts | In.pathDoubts();
    if (!IsLater)
      In.Seen.AtCall.push_back(New);
    else
      In.Seen.Later.push_back(
          {.Kind = What.Kind,
           .When = Phase::AtEnd,
           .On = {.Target = Each.Target,
                  .Doubts = New.What.Doubts,
                  .Past = In.Past.add({}, Moment::Used, What.Where)}});
  }
}

} // namespace awaitlens::flow
