// A callee's summary in the caller's terms.
#include "Flow/Interpreter.h"
#include "llvm/ADT/STLExtras.h"

namespace awaitlens::flow {

Loans Interpreter::call(const Event &Current) {
  if (Current.is(Event::Deferred))
    return deferredChanges(Current);
  std::vector<Name> Targets{Current.Label};
  if (auto Found = World.Overriders.find(Current.Label);
      Current.is(Event::Dynamic) && Found != World.Overriders.end())
    llvm::append_range(Targets, Found->second);
  Result.Effects.Open |=
      Current.is(Event::Dynamic) && Current.is(Event::WantsBody);

  if (Current.is(Event::InLoop))
    Now.editMarked(Loan::Task, [&](const Place &, Loan &Each) {
      if (Each.Origin != At)
        return true;
      Each.Is |= Loan::Earlier;
      return !Each.is(Loan::Settled);
    });

  std::vector<const Summary *> Callees;
  for (Name Target : Targets)
    if (const Summary *Known = World.summaryOf(Target))
      Callees.push_back(Known);
  if (Callees.empty())
    return callUnknown(Current);
  if (Callees.size() == 1)
    return apply(Current, *Callees.front());
  Memory Before = Now;
  std::optional<Memory> After;
  std::vector<Loans> Returned;
  for (const Summary *Callee : Callees) {
    if (isOverBudget())
      return {};
    Now = Before;
    Returned.push_back(apply(Current, *Callee));
    if (After)
      After->merge(Now);
    else
      After = Now;
  }
  Now = std::move(*After);
  return Loans::unite(Returned);
}

Loans Interpreter::deferredChanges(const Event &Current) {
  const Summary *Callee = World.summaryOf(Current.Label);
  if (!Callee)
    return {};
  Loans Changes;
  for (const CallEffect &Each : Callee->Effects)
    if (Each.Kind == Op::Invalidate)
      for (const Loan &Container :
           resolve(Current, Each.Target).without(Loan::Task))
        Changes.add(Loan{.Target = Container.Target,
                         .Is = Loan::Task | Loan::Mutates | Each.Adds,
                         .Origin = At,
                         .Used = Each.Where,
                         .Change = Each.Label});
  return Changes;
}

Loans Interpreter::callUnknown(const Event &Current) {
  Loans Arguments;
  for (Value Input : llvm::drop_end(Current.Inputs))
    Arguments.add(Values[Input]);
  use(Arguments.without(Loan::Task));
  Loans Reached = Now.reach(Arguments);
  for (const Loan &Each : Reached)
    if (Each.Target.isLocal())
      Exposed.insert(Each.Target.Index);
  use(Reached.marked(Doubt::UnknownCode));
  handOff(Reached, Doubt::UnknownCode);
  // It may well take back a callback that was left in one of its arguments, or
  // in what a guard among them refers to.
  Loans Known = Arguments;
  Known.add(Now.load(
      Arguments.edited([](Loan &Each) { return Each.Target.isLocal(); })));
  for (const Loan &Argument : Known.without(Loan::Task))
    Now.edit(Argument.Target, [&](Loan &Each) {
      if (!Argument.Target.isLocal())
        Each.Is |= Doubt::UnknownCode;
      return true;
    });
  bool Doubted =
      Current.is(Event::MayDrain) &&
      doubtRunning([](const Loan &) { return true; }, Doubt::UnknownCode);
  Result.Effects.MayDrain |= Current.is(Event::MayDrain);
  Result.Effects.Open |= Current.is(Event::WantsBody) &&
                         (Doubted || Current.Subject || !Arguments.empty());
  Loans Returned = Values[Current.Inputs.back()];
  if (Current.Subject)
    Returned.add(openFrame(Current, {}));
  return Returned;
}

Loans Interpreter::apply(const Event &Current, const Summary &Callee) {
  // Before the callee empties its queues.
  bool Drains = Callee.Drains || (Callee.Steps && Current.is(Event::InLoop));
  if (Drains)
    letOthersRun({});
  else if (Callee.Steps)
    step();

  // All is named before anything is changed: a summary speaks of memory as it
  // was at the call.
  std::vector<Loans> Subjects;
  Subjects.reserve(Callee.Effects.size());
  Loans Started;
  for (const CallEffect &Each : Callee.Effects) {
    Subjects.push_back(resolve(Current, Each.Target));
    if (Each.Kind == Op::Start)
      Started.add(Subjects.back());
  }
  auto AfterStart = [&](const Loans &Tasks) {
    return Tasks.edited([&](Loan &Each) {
      if (llvm::none_of(Started, [&](const Loan &Other) {
            return Other.Origin == Each.Origin;
          }))
        return true;
      noteStarted(Each);
      return !Each.is(Loan::OnlyAtStart) || Each.is(Loan::Generator);
    });
  };
  Loans Returned = AfterStart(translate(Current, Callee.Result));
  std::vector<std::pair<Loans, Loans>> Stores;
  for (const StoredLoans &Each : Callee.Stores) {
    Loans Holder = resolve(Current, Each.Holder);
    std::map<Name, std::vector<Loan>> BySlot;
    for (const Loan &Held : Each.Held)
      BySlot[Held.Slot].push_back(Held);
    for (auto &[Slot, Held] : BySlot)
      Stores.emplace_back(
          Slot == Name::None ? Holder : follow(Holder, Slot),
          AfterStart(translate(Current, Loans(std::move(Held)))));
  }
  if (Current.Subject)
    Returned.add(openFrame(Current, Callee));

  // The callee's order is lost, and a use before a hand-off is the common one.
  for (bool HandsOff : {false, true})
    for (auto [Effect, Subject] : llvm::zip(Callee.Effects, Subjects))
      if ((Effect.Kind == Op::HandOff) == HandsOff && !isOverBudget())
        perform(Effect, Subject);
  for (const auto &[Holder, Held] : Stores)
    store(Holder, Held, /*Replaces=*/false);

  Result.Effects.Open |= Callee.Open;
  Result.Effects.MayDrain |= Callee.MayDrain;
  if (Drains)
    drain(input(Current, 0));
  return Returned;
}

Loans Interpreter::resolve(const Event &Current, const Place &InCallee) const {
  Loans Found = Loan{.Target = InCallee.prefix(0), .Borrowed = here()};
  if (InCallee.Kind == Root::Argument)
    Found = InCallee.Index + 1 < Current.Inputs.size()
                ? input(Current, InCallee.Index)
                : Loans();
  return walk(std::move(Found), InCallee).marked(Current.Adds);
}

Loans Interpreter::walk(Loans From, const Place &Path) const {
  for (Name Step : Path.steps())
    From = Step == Name::Pointee ? Now.load(From) : follow(From, Step);
  return From;
}

Loans Interpreter::translate(const Event &Current,
                             const Loans &InCallee) const {
  std::vector<Loans> Translated;
  for (const Loan &Each : InCallee) {
    if (isOverBudget())
      break;
    Loans Found = resolve(Current, Each.Target);
    if (Each.is(Loan::Task)) {
      Translated.push_back(asTask(Found, Each));
      continue;
    }
    Translated.push_back(Found.edited([&](Loan &Mine) {
      // Only tasks run; a parameter's loan may yet turn out to be one.
      if (Each.is(Loan::Running) && !Mine.is(Loan::Task) &&
          Mine.Target.Kind != Root::Argument && !Mine.is(Loan::Handle))
        return false;
      Mine.Is |= Each.Is &
                 (Doubt::Any | Loan::Iterator | Loan::Queued | Loan::OneShot |
                  (Mine.is(Loan::Handle) ? 0 : Loan::Running));
      if (Each.Slot != Name::None)
        Mine.Slot = Each.Slot;
      Mine.Wrapper = At;
      return true;
    }));
  }
  return Loans::unite(Translated);
}

/// The loans, as held by a task that needs them in the way that Need says.
Loans Interpreter::asTask(const Loans &Borrowed, const Loan &Need) const {
  return Borrowed.edited([&](Loan &Each) {
    if (Each.is(Loan::Handle | Loan::Settled) ||
        Each.Target.Kind == Root::Code ||
        (Each.is(Loan::Task) && Need.Then != Op::Use))
      return false;
    if (Each.is(Loan::Task)) {
      Each.Is |= Need.Is & (Loan::Running | Doubt::Any);
    } else {
      Each.Is = (Each.Is & ~Loan::Operand) | Need.Is;
      Each.Then = Need.Then;
      Each.Origin = At;
      Each.Coroutine = Need.Coroutine;
      Each.Defined = Need.Defined;
      Each.Suspended = Need.Suspended;
      Each.Used = Need.Used;
      if (Need.is(Loan::Mutates))
        Each.Change = Need.Change;
      if (Need.is(Loan::TakenLater))
        Each.Borrowed = Need.Borrowed;
    }
    Each.Slot = Need.Slot;
    Each.Wrapper = At;
    return true;
  });
}

/// Fills the callee's frame with what it will hand out, and gives its handle.
Loan Interpreter::openFrame(const Event &Current, const Summary &Callee) {
  Place Frame = Place::local(Current.Subject);
  Now.Holders.erase(Frame);
  Now.insert(Frame, translate(Current, Callee.Produced));
  if (Callee.Yielded.Where) {
    Lent[Current.Subject] = Callee.Yielded;
    Loan Yielded{.Target = Place::local(Current.Subject + 1),
                 .Borrowed = Callee.Yielded.Where,
                 .Change = Callee.Yielded.Label};
    Now.insert(Frame, Yielded);
    Now.Holders.erase(Yielded.Target);
    if (Callee.Yielded.IsBehindView)
      Now.insert(Yielded.Target, Yielded);
  }
  bool IsImmediate = Callee.IsCoroutine && !Callee.GivesWay;
  return {.Target = Frame,
          .Is = Loan::Handle | (IsImmediate ? Loan::Immediate : 0),
          .Borrowed = here()};
}

} // namespace awaitlens::flow
