// Tasks that run on by themselves, and the objects that they rely on.
#include "Flow/Transfer.h"

namespace awaitlens::flow {

/// The class of the whole object, which for an owned one only its task knows.
static Name classOf(const Walk &In, const Action &Done) {
  auto Known = In.Result.Instances.find(Done.On.Target.object());
  return Known == In.Result.Instances.end() ||
                 (Done.On.Target.isOwned() && Done.Class != Name::None)
             ? Done.Class
             : Known->second;
}

/// A destroyed object's socket, timer or event resumes nobody, or throws.
void vouch(Walk &In, const Pointers &Awaited) {
  std::vector<Pointer> Objects;
  auto Add = [&](const Pointer &Each) {
    if (Each.Target.isCallers())
      Objects.push_back({Each.Target.object()});
  };
  llvm::for_each(Awaited, Add);
  for (const auto &[Which, Doubts] : familyOf(In.Now, Awaited)) {
    // A library's operation needs at its start only what it waits on.
    bool IsOperation =
        Which.isOwn() && In.Body.Events[Which.Index].Kind == Op::Lend;
    for (const Action &Each : In.Now.task(Which)->Does)
      if (Each.isUse() && !Each.IsUnawares &&
          (Each.Kind == Op::Hold || Each.When == Phase::Running || IsOperation))
        Add(Each.On);
  }
  In.Now.Vouched = Pointers(std::move(Objects));
}

void classify(const Walk &In, Action &Done, bool IsOfTask) {
  Place Object = Done.On.Target.object();
  if (!IsOfTask)
    Done.IsUnawares =
        (Done.Kind == Op::Use || Done.Kind == Op::Invalidate) &&
        In.Now.PastFirstAwait &&
        (In.Now.LastAwait == Outcome::MayBeCancelled ||
         llvm::none_of(In.Now.Vouched.under(Object), [&](const Pointer &Each) {
           return Each.Target == Object;
         }));
  Done.IsUnawares &= !In.Now.Pinned && !In.Now.SeenAlive;
  Done.Class = Done.IsUnawares ? classOf(In, Done) : Name::None;
}

void tie(Walk &In) {
  Pointers Given = In.input(0);
  std::vector<Pointer> Handles(Given.begin(), Given.end());
  for (EventId Id = In.event().Assumed; Id < In.At; ++Id)
    for (const Place &Which : In.Now.tasksOf(Id))
      Handles.push_back({Which});
  for (const auto &[Which, Doubts] :
       familyOf(In.Now, Pointers(std::move(Handles))))
    In.Now.editTask(Which, [&](Task &State) {
      State.Does = State.Does.edited([&](Action &Each) {
        Each.IsUnawares &=
            !In.World.Names.areRelated(classOf(In, Each), In.event().Label);
        return true;
      });
    });
}

/// Whether the task, or its start, touches a gate or a signal of the object,
/// through which that can wait for it.
static bool isEnrolled(const Walk &In, const Place &Which,
                       const Place &Target) {
  auto IsItsSignal = [&](const Place &Each) {
    return Each.object() == Target.object();
  };
  return llvm::any_of(In.Enrolled, IsItsSignal) ||
         llvm::any_of(In.Now.tasksOf(Which.Index), [&](const Place &Part) {
           return llvm::any_of(
               In.Now.task(Part)->Does, [&](const Action &Each) {
                 return (Each.Kind == Op::Signal || Each.Kind == Op::Enrol) &&
                        IsItsSignal(Each.On.Target);
               });
         });
}

/// A library, or a helper that is handed a closure, leaves it to its callers.
/// Whoever lends an object with a handler waits for that to be called.
static bool isForCallers(const Walk &In, const Place &Target) {
  return Target.Kind == Root::Argument &&
         (!In.Body.is(Function::Reported) ||
          (Target.Index && In.TakesHandler) ||
          (Target.Index && Target.distance() &&
           !In.Result.Instances.contains(Target.object())));
}

/// An object of the caller's, or one that this function has made with `new` and
/// has left with other code.
static bool isOthersToEnd(const Walk &In, const Place &Target) {
  if (Target.isLocal())
    return In.Body.Locals[Target.Index].is(Local::Heap) &&
           In.Exposed.contains(Target.Index);
  return Target.isCallers() && Target.Kind != Root::Elsewhere;
}

static void observeOrphan(Walk &In, const Place &Which, const Task &State,
                          Name Keeper = Name::None) {
  // The only way out of an endless loop is an exception.
  bool IsEverJoined =
      llvm::any_of(In.Now.tasksOf(Which.Index), [&](const Place &Each) {
        return Each.Part == Which.Part &&
               In.Now.task(Each)->is(Stage::Finished);
      });
  for (Action Each : State.Does.marked(State.Unsure)) {
    if (isForCallers(In, Each.On.Target))
      continue;
    const Pointer &On = Each.On;
    if (Keeper != Name::None && (On.isDead() || Each.LooksInside))
      continue;
    if (Keeper == Name::None && On.Target.isCallers() &&
        (On.is(Trait::OneOfMany) || Each.ViaClosure) && On.Target.isOwned() &&
        !On.isDead() && Each.isUse() && Each.isNeed() && !Each.LooksInside &&
        In.Body.Events[Which.Index].Subject)
      In.observe(Observation::Kind::LeftInElement, Each, Which.Index);
    bool IsOwnedElsewhere = On.isDead() ? any(On.Doubts & Doubt::OtherOwner)
                                        : isOthersToEnd(In, On.Target);
    Each.Class = Each.IsUnawares ? classOf(In, Each) : Name::None;
    Each.On.Doubts &= ~(when(!IsEverJoined, Doubt::AbnormalExit) |
                        when(On.isDead(), Doubt::OtherOwner));
    if (!IsOwnedElsewhere || !Each.isNeed() ||
        (Each.Class == Name::None && !Each.LooksInside))
      continue;
    Each.IsGuarded = isEnrolled(In, Which, On.Target);
    In.observe(Observation::Kind::LeftRunning, Each, Which.Index);
    In.Seen.Observations.back().Keeper = Keeper;
  }
}

/// The target is the holder: what the task waits for is in the story.
static void observeParked(Walk &In, const Place &Which) {
  for (const auto &[Holder, Doubts] : In.Now.holdersOf(Which))
    if (Holder.Object.isCallers() && Holder.Object != Place::elsewhere())
      for (Pointer Each : parkingOf(In.Now, {Which}).marked(Doubts)) {
        Each.Target = Holder.Field;
        In.observe(Observation::Kind::LeftParked,
                   {.Kind = Op::Park, .On = Each}, Which.Index);
      }
}

/// The action is then dropped, so that no caller tells of it again.
void observeSelfRemoval(Walk &In, const Place &Which) {
  In.Now.editTask(Which, [&](Task &State) {
    State.Does = State.Does.only([&](const Action &Each) {
      bool IsOwn =
          Each.Kind == Op::Scrap &&
          llvm::any_of(In.Now.heldIn(Each.On.Target), [&](const Pointer &Held) {
            return Held.Target == Which;
          });
      if (IsOwn)
        In.observe(Observation::Kind::ScrapsItself, Each, Which.Index);
      return !IsOwn;
    });
  });
}

/// A function that gives an awaitable, and no task, starts one to fulfil that.
static void tieToResult(Walk &In, const Place &Which) {
  if (In.Body.is(Function::MakesAwaitable) &&
      !In.Body.Locals[Function::Result].is(Local::HoldsTasks))
    In.Now.editTask(Which, [](Task &Each) {
      Each.Unsure |= when(Each.is(Stage::Detached), Doubt::HasHandler);
    });
}

void observeLeftTasks(Walk &In) {
  for (const Place &Which : In.Now.tasksWith(Concern::Unfinished)) {
    tieToResult(In, Which);
    Task State = *In.Now.task(Which);
    if (!Which.isOwn())
      continue;
    if (State.Stages == Stage::Running && State.HasBegun)
      observeParked(In, Which);
    if (State.is(Stage::Detached) && !In.Now.Pinned)
      observeOrphan(In, Which, State);
    else if (auto Holders = In.Now.holdersOf(Which);
             State.Stages == Stage::Running && !In.Now.Pinned &&
             Holders.size() == 1 && Holders.front().first.Object.isCallers() &&
             Holders.front().first.Field.sharedName() != Name::None)
      observeOrphan(In, Which, State, Holders.front().first.Field.sharedName());
    if (State.is(Stage::Detached))
      In.Now.editTask(Which, [&](Task &Observed) {
        Observed.Does = Observed.Does.edited([&](Action &Each) {
          Each.IsUnawares &=
              !In.Now.Pinned && (Each.On.Target.isInParameter() ||
                                 isForCallers(In, Each.On.Target));
          return true;
        });
      });
    observeSelfRemoval(In, Which);
  }
}

} // namespace awaitlens::flow
