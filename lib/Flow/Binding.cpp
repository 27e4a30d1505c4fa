// A callee's places, pointers and tasks in its caller's terms.
#include "Flow/Transfer.h"

namespace awaitlens::flow {

Pointers followSteps(const Walk &In, Pointers From, llvm::ArrayRef<Name> Path) {
  for (Name Step : Path)
    if (In.World.Names.is(Step, DataKind::Capture))
      From = followCapture(In, From, Step);
    else
      From = Step == Name::Pointee ? In.Now.load(From) : follow(From, Step);
  return From;
}

void bindAction(Walk &In, const Action &InCallee, const Story &Told,
                const Pointers &Targets, std::vector<Action> &Bound) {
  // Of several, it is not known which one is deleted.
  if (InCallee.Kind == Op::Delete && Targets.size() > 1)
    return;
  for (const Pointer &Each : Targets) {
    if (!Each.isPlain() && !(Each.isHandle() && InCallee.isUse()))
      continue;
    if (InCallee.Kind == Op::Hold && Each.is(Trait::Cancels))
      continue;
    Action Done = InCallee;
    Done.On = Each;
    Done.On.Slot = Name::None;
    Done.On.Traits &= Action::KeptTraits;
    Done.mark({InCallee.On.Doubts, InCallee.On.Traits});
    if (Each.isHandle()) {
      Bound.push_back({.On = {.Target = Each.Target, .Doubts = Done.doubts()}});
      continue;
    }
    In.note(Done.On, Moment::Lent, Told.Defined, Told.Coroutine);
    In.note(Done.On, Moment::Suspended, Told.Suspended);
    In.note(Done.On, Moment::Used, Told.Used);
    if (Done.Kind == Op::Invalidate)
      In.note(Done.On, Moment::Changed, {}, Told.Operation);
    if (Done.LooksInside)
      In.note(Done.On, Moment::Borrowed, Told.Borrowed);
    Bound.push_back(Done);
  }
}

/// What an owner holds may have other owners, unless a variable alone has it.
static Marks marksOfCall(const Walk &In) {
  Marks Adds = In.event().Adds;
  if (!In.event().is(Event::Finalises))
    return Adds;
  Pointers Ended = In.input(0);
  if (Ended.size() == 1 && Ended.front().Target.isLocal() &&
      Ended.front().Target == Ended.front().Target.root().then(Name::Owned) &&
      !In.Now.isShared(Ended.front().Target))
    Adds.Doubts &= ~Doubt::MayNotRun;
  return Adds;
}

Pointers resolve(Walk &In, const Place &InCallee) {
  if (InCallee.Kind == Root::Task)
    return In.pointerTo(Place::task(In.At, InCallee.Index));
  Pointers From = InCallee.Kind == Root::Argument
                      ? In.input(InCallee.Index)
                      : In.pointerTo(InCallee.root());
  if (InCallee.Kind == Root::Argument &&
      In.World.Names.is(InCallee.Key, DataKind::Capture))
    From = unlessOtherClosure(In, From, InCallee.Key, From);
  if (InCallee.Kind == Root::Argument && InCallee.Key != Name::None)
    From = From.edited([&](Pointer &Each) {
      Name Slot = std::exchange(Each.Slot, Name::None);
      if (Slot == Name::None)
        Each.narrow(InCallee.Key);
      // Two units may each have their own definition of the class.
      return Slot == Name::None || Slot == InCallee.Key ||
             In.World.Names.sourceName(Slot) ==
                 In.World.Names.sourceName(InCallee.Key);
    });
  return followSteps(In, std::move(From), InCallee.steps())
      .marked(marksOfCall(In));
}

/// A callable does not keep its closure's captures apart. So a captured
/// container is only the variable of its name.
static Pointers resolveContainer(Walk &In, const Place &InCallee,
                                 const Place &Container) {
  const Symbols &Names = In.World.Names;
  llvm::ArrayRef<Name> Path = Container.steps().take_back(3);
  Pointers Found = resolve(In, InCallee);
  if (Path.size() < 3 || Path[0] != Name::Owned ||
      !Names.is(Path[1], DataKind::Capture) || Path[2] != Name::Pointee)
    return Found;
  return Found.edited([&](Pointer &Each) {
    bool IsIt = llvm::any_of(Each.Target.steps(),
                             [&](Name Step) {
                               return Names.is(Step, DataKind::Capture) &&
                                      Names.sourceName(Step) ==
                                          Names.sourceName(Path[1]);
                             }) ||
                (Each.Target.isLocal() &&
                 Names.text(In.Body.Locals[Each.Target.Index].Label) ==
                     Names.sourceName(Path[1]));
    Each.mark(when(!IsIt, Doubt::OtherClosure));
    return true;
  });
}

/// A promise may keep the handle of its own frame, by which the task ends it.
static Pointers resolveFrame(Walk &In, const Place &InCallee) {
  Pointers Found = resolve(In, InCallee);
  size_t Depth = InCallee.steps().size();
  while (Found.empty() && Depth-- > 0)
    if (Depth == 0 || InCallee.Path[Depth - 1] == Name::Pointee)
      return resolve(In, InCallee.prefix(Depth))
          .only(std::mem_fn(&Pointer::isHandle));
  return Found;
}

Pointers resolve(Walk &In, const Place &InCallee, Op Kind) {
  if (Kind == Op::Destroy)
    return resolveFrame(In, InCallee);
  if (Kind == Op::Invalidate)
    return resolveContainer(In, InCallee, InCallee);
  return InCallee.isOwned() ? resolveContainer(In, InCallee, InCallee.owner())
                            : resolve(In, InCallee);
}

Pointers translate(Walk &In, const Pointers &InCallee) {
  std::vector<Pointers> Translated;
  for (const Pointer &Each : InCallee) {
    if (In.isOverBudget())
      break;
    Translated.push_back(resolve(In, Each.Target).edited([&](Pointer &Mine) {
      Mine.mark(
          {Each.Doubts,
           Each.Traits & (Trait::Iterator | Trait::Queued | Trait::OneShot |
                          Trait::OneOfMany | Trait::Cancels | Trait::Copied |
                          Trait::PutAside | Trait::InShared)});
      if (Each.Slot != Name::None)
        Mine.Slot = Each.Slot;
      return true;
    }));
  }
  return Pointers::unite(Translated);
}

/// The containers that the task changes through a closure. It cannot know
/// whether they are the ones that it walks through.
static Pointers changedByClosures(Walk &In, const Task &InCallee) {
  auto IsCapture = [&](Name Step) {
    return In.World.Names.is(Step, DataKind::Capture);
  };
  Pointers Found;
  for (const Action &Each : InCallee.Does)
    if (const Place &Changed = Each.On.Target;
        Each.Kind == Op::Invalidate && Changed.isLent() &&
        (IsCapture(Changed.Key) || llvm::any_of(Changed.steps(), IsCapture)))
      Found.add(resolve(In, Changed, Each.Kind));
  return Found;
}

LeftTask translate(Walk &In, const Summary &Callee, LeftTask Left) {
  auto WalksParameter = [](const Action &Each) {
    return Each.On.is(Trait::Walks) &&
           Each.On.Target.innermostOwner().isInParameter();
  };
  Pointers Changed = llvm::any_of(Left.State.Does, WalksParameter)
                         ? changedByClosures(In, Left.State)
                         : Pointers();
  std::vector<Action> Bound;
  for (Action Each : Left.State.Does) {
    if (In.isOverBudget())
      break;
    Pointers Targets = resolve(In, Each.On.Target, Each.Kind);
    // Such a walk is as one with iterators that it was given.
    if (WalksParameter(Each))
      Each.LooksInside &= llvm::none_of(Targets, [&](const Pointer &Walked) {
        return !Changed.under(Walked.Target.innermostOwner()).empty();
      });
    bindAction(In, Each, Callee.storyOf(Each.On), Targets, Bound);
  }
  Left.State.Does = Actions(std::move(Bound));
  if (In.Body.is(Function::TestsState))
    Left.State.Does = runningAlone(Left.State.Does);
  Left.Produces = translate(In, Left.Produces);
  return Left;
}

} // namespace awaitlens::flow
