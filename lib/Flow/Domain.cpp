// How pointers step on, and how each kind of fact joins.
#include "Flow/Memory.h"

namespace awaitlens::flow {

void Pointer::narrow(Name Field) {
  if (!is(Trait::AllFields))
    return;
  Traits &= ~Trait::AllFields;
  if (Target.Kind == Root::Argument && Target.steps().empty())
    Target.Key = Field;
  else if (!Target.steps().empty() && Target.steps().back() == Name::Pointee) {
    bool WasHeld = HeldDepth == Target.steps().size();
    Target = Target.prefix(Target.steps().size() - 1)
                 .then(Field)
                 .then(Name::Pointee);
    if (WasHeld)
      HeldDepth = Target.steps().size();
  }
}

Pointers follow(const Pointers &From, Name Step) {
  return From.edited([&](Pointer &Each) {
    Each.Target = Each.Target.then(Step);
    Each.Doubts |= when(Each.Target.isBeyond(), Doubt::TooDeep);
    Each.Slot = Name::None;
    Each.Traits &= ~(Trait::Operand | Trait::AllFields);
    return Each.Target.Kind != Root::Code;
  });
}

static Pointer withoutStory(const Pointer &Kept) {
  return {.Target = Kept.Target, .Ended = Kept.Ended};
}

static bool hasTarget(const Pointers &All, const Pointer &Wanted) {
  return llvm::any_of(All.under(Wanted.Target), [&](const Pointer &Each) {
    return withoutStory(Each) == withoutStory(Wanted);
  });
}

void Holding::add(const Pointers &New) {
  Held.add(New);
  TakenBack = TakenBack.only(
      [&](const Pointer &Each) { return !hasTarget(New, Each); });
}

void Holding::takeBack(llvm::function_ref<bool(const Pointer &)> Chosen) {
  std::vector<Pointer> Removed;
  Held = Held.only([&](const Pointer &Each) {
    if (!Chosen(Each))
      return true;
    Removed.push_back(withoutStory(Each));
    return false;
  });
  TakenBack.add(Pointers(std::move(Removed)));
}

void Holding::doubt(Doubt Why,
                    llvm::function_ref<bool(const Pointer &)> Chosen) {
  Pointers Doubted = Held.only(Chosen).marked(Why);
  takeBack(Chosen);
  Held.add(Doubted);
}

Doubt Holding::doubtsOf(const Pointer &Kept) const {
  return Kept.Doubts | when(hasTarget(TakenBack, Kept), Doubt::OtherPath);
}

bool Holding::join(const Holding &Other) {
  bool Grew = Held.add(Other.Held);
  return TakenBack.add(Other.TakenBack) || Grew;
}

bool changesWhatIsHeld(const Actions &Does, const Action &Done) {
  return Done.Kind == Op::Invalidate &&
         llvm::any_of(Does.under(Done.On.Target),
                      std::mem_fn(&Action::LooksInside));
}

Actions runningAlone(const Actions &Does) {
  if (!Does.has(Concern::Changes))
    return Does;
  return Does.edited([&](Action &Each) {
    if (Each.How == Change::Popped && changesWhatIsHeld(Does, Each))
      Each.How = Change::Erased;
    return true;
  });
}

bool Task::join(const Task &Other) {
  if (!Other.Stages)
    return false;
  auto Scalars = [&] {
    return std::tuple(Stages, HasBegun, Yields, IsImmediate, MayBeImmediate,
                      Unsure);
  };
  auto Before = Scalars();
  IsImmediate = Other.IsImmediate && (IsImmediate || !Stages);
  Stages |= Other.Stages;
  HasBegun |= Other.HasBegun;
  Yields |= Other.Yields;
  MayBeImmediate |= Other.MayBeImmediate;
  Unsure |= Other.Unsure;
  bool Grew = Does.add(Other.Does);
  return Left.add(Other.Left) || Grew || Before != Scalars();
}

bool Memory::join(const Memory &Other, const Memory &Joined) {
  assert(IsUnwinding == Other.IsUnwinding && "those paths are kept apart");
  bool Changed = Cells.join(Other.Cells, Joined.Cells);
  Changed |= Tasks.join(Other.Tasks, Joined.Tasks);
  Changed |= Owners.join(Other.Owners, Joined.Owners);
  Changed |= Locks.join(Other.Locks);
  Changed |= HandOffs.add(Other.HandOffs);
  Changed |= Subscribed.add(Other.Subscribed);
  Changed |= Ghosts.add(Other.Ghosts);
  Changed |= Notified.add(Other.Notified);
  Changed |= Thinned.add(Other.Thinned);
  auto Adopt = [&](auto &Mine, const auto &Theirs, bool Differs) {
    if (Differs)
      Mine = Theirs;
    Changed |= Differs;
  };
  Adopt(BeforeFirstAwait, true, !BeforeFirstAwait && Other.BeforeFirstAwait);
  Adopt(Suspended, Other.Suspended, !Suspended && Other.Suspended);
  // A path that has not yet awaited has no cause to doubt that objects live.
  if (!PastFirstAwait && Other.PastFirstAwait) {
    Adopt(PastFirstAwait, true, true);
    SeenAlive = Other.SeenAlive;
    Vouched = Other.Vouched;
    LastAwait = Other.LastAwait;
  }
  const Memory &Awaited =
      PastFirstAwait == Other.PastFirstAwait ? Other : *this;
  Adopt(LastAwait, Awaited.LastAwait, LastAwait < Awaited.LastAwait);
  Adopt(SeenAlive, false, SeenAlive && !Awaited.SeenAlive);
  Adopt(Pinned, false, Pinned && !Other.Pinned);
  Adopt(HasGivenWay, false, HasGivenWay && !Other.HasGivenWay);
  auto Intersect = [&](Pointers &Mine, const Pointers &Theirs) {
    Pointers Both =
        Mine.only([&](const Pointer &Each) { return hasTarget(Theirs, Each); });
    Adopt(Mine, Both, !Both.isSame(Mine));
  };
  Intersect(Freed, Other.Freed);
  Intersect(Destroyed, Other.Destroyed);
  Intersect(Promised, Other.Promised);
  Intersect(Vouched, Awaited.Vouched);
  return Changed;
}

/// What such a path has joined or removed says nothing of the ordinary one.
void Memory::stopUnwinding() {
  if (!std::exchange(IsUnwinding, false))
    return;
  auto Unwound = [](const Holding &Old) {
    return Holding{Old.Held.marked(Doubt::AbnormalExit)};
  };
  editCells(Concern::Any,
            [&](const Cell &, Holding &Each) { Each = Unwound(Each); });
  for (const Place &Each : tasksWith(Concern::Any))
    editTask(Each, [](Task &Old) {
      Old.Stages &= ~Stage::Finished;
      Old.Unsure = Doubt::None;
      Old.Does = Old.Does.marked(Doubt::AbnormalExit);
    });
  Locks = Unwound(Locks);
  HandOffs = HandOffs.marked(Doubt::AbnormalExit);
  Ghosts = Ghosts.marked(Doubt::AbnormalExit);
  Vouched = {};
}

} // namespace awaitlens::flow
