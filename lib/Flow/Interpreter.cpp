// What each event does to values and variables.
#include "Flow/Interpreter.h"
#include "llvm/ADT/STLExtras.h"

namespace awaitlens::flow {

Loans Interpreter::input(const Event &Current, size_t Position) const {
  return Position < Current.Inputs.size() ? Values[Current.Inputs[Position]]
                                          : Loans();
}

Loans Interpreter::evaluate(const Event &Current) {
  auto PointerTo = [&](const Place &Target) {
    return Loan{.Target = Target, .Is = Current.Adds, .Borrowed = here()};
  };
  Loans A = input(Current, 0);
  switch (Current.Kind) {
  case Op::Branch:
  case Op::Catch:
  case Op::Read:
  case Op::Overwrite:
    return {};
  case Op::Exit:
    exitFunction();
    return {};
  case Op::Begin:
    Now.Holders.erase(Place::local(Current.Subject));
    return {};
  case Op::End:
    endLocal(Current.Subject);
    return {};
  case Op::Address:
    return PointerTo(Place::local(Current.Subject));
  case Op::Argument:
    Classes[Place::argument(Current.Subject)] = Current.Label;
    return PointerTo(Place::argument(Current.Subject));
  case Op::Global:
    return PointerTo({Root::Global, 0, Current.Label});
  case Op::ThreadLocal:
    return PointerTo({Root::ThreadLocal, 0, Current.Label});
  case Op::Code:
    return PointerTo({Root::Code, 0, Current.Label});
  case Op::Field:
    return follow(A, Current.Label).marked(Current.Adds);
  case Op::Owned:
    return follow(A, Name::Owned).edited([&](Loan &Each) {
      Each.Is = (Each.Is & ~Loan::Iterator) | Current.Adds;
      if (!Each.is(Loan::Dead) && !Each.held().isOwned())
        Each.Borrowed = here();
      return true;
    });
  case Op::Element:
    use(A);
    return A.edited([](Loan &Each) {
      Each.Is &= ~Loan::Iterator;
      return true;
    });
  case Op::Load:
    use(A);
    return Now.load(A);
  case Op::Union:
    for (Value Input : Current.Inputs)
      A.add(Values[Input]);
    return A.marked(Current.Adds);
  case Op::Reach:
    return Now.reach(A);
  case Op::Except:
    return A.edited([&, Excluded = input(Current, 1)](Loan &Each) {
      bool IsInside = llvm::any_of(Excluded, [&](const Loan &Other) {
        return Other.Target.contains(Each.Target);
      });
      Each.Is |= IsInside ? Current.Adds : 0;
      return !IsInside || Current.Adds;
    });
  case Op::Lend:
    return asTask(
        A, {.Is = Loan::Task | Current.Adds, .Coroutine = Current.Label});
  case Op::Call:
    return call(Current);
  case Op::Suspend:
    return suspend(Current);
  case Op::Store:
  case Op::Insert:
    use(A);
    store(A, input(Current, 1), Current.Kind == Op::Store);
    return {};
  case Op::Drain:
    drain(A);
    return {};
  case Op::Step:
    step();
    return {};
  case Op::Wait:
    if (Current.Inputs.empty())
      doubtRunning([](const Loan &) { return true; });
    else
      doubtTasks(tasksThatShare(A, Current.Adds));
    return {};
  case Op::Block:
    block(A);
    return {};
  case Op::Finish:
    finish(A);
    return {};
  case Op::Empty:
    if (A.size() == 1 && !A.has(Loan::OneOfMany) &&
        A.front().Target.isOneObject())
      Now.edit(A.front().Target, [Slot = A.front().Target.slot()](Loan &Each) {
        return Each.Slot != Slot || Each.is(Loan::Task);
      });
    return {};
  case Op::Alive:
    Now.SeenAlive = true;
    return {};
  case Op::Detach: {
    Loans Loop = input(Current, 1);
    Now.insert(Loop.empty() ? Place::executor() : Loop.front().Target,
               A.without(Loan::Handle).marked(Loan::Running | Current.Adds));
    return {};
  }
  case Op::Invalidate: {
    // An element that was held across a suspension is usually the task's own.
    bool IsOwn = Current.Adds & Loan::Erases &&
                 llvm::any_of(input(Current, 1), [](const Loan &Each) {
                   return Each.is(Loan::Crossed);
                 });
    perform({Op::Invalidate,
             {},
             Current.Adds | (IsOwn ? Doubt::TakesTurns : 0),
             here(),
             Current.Label},
            A);
    return {};
  }
  case Op::Pin:
  case Op::Unpin:
    Now.Pinned = Current.Kind == Op::Pin;
    return {};
  default:
    perform({Current.Kind, {}, Current.Adds, here(), Current.Label}, A);
    return {};
  }
}

/// Where the nodes of the caller's list or tree point among themselves is of no
/// interest, and there are many ways that they can.
static bool isRelinking(const Place &Into, const Loan &Stored) {
  auto IsCallersNode = [](const Place &Each) {
    return !Each.isLocal() && llvm::is_contained(Each.steps(), Name::Pointee);
  };
  auto HasLink = [](const Place &Each) {
    return llvm::is_contained(Each.steps(), Name::Link);
  };
  return !Stored.is(Loan::Task | Loan::Running) && IsCallersNode(Into) &&
         IsCallersNode(Stored.Target) &&
         (HasLink(Into) || HasLink(Stored.Target));
}

void Interpreter::store(const Loans &Pointers, const Loans &Stored,
                        bool Replaces) {
  Loans Targets = Pointers.edited([](Loan &Each) {
    return !Each.is(Loan::Task | Loan::Settled) &&
           Each.Target.Kind != Root::Code;
  });
  bool IsOnePlace = llvm::all_of(Targets, [&](const Loan &Each) {
    return Each.Target == Targets.front().Target;
  });
  for (const Loan &Pointer : Targets) {
    const Place &Into = Pointer.Target;
    if (!Replaces || !IsOnePlace)
      continue;
    if (!Into.isLocal())
      perform({Op::Release}, Pointer);
    else if (Into.steps().size() <= 1 && !Into.isOwned() &&
             !Pointer.is(Loan::OneOfMany))
      Now.edit(Into, [&](Loan &Each) {
        return !Into.steps().empty() && Each.Slot == Name::None;
      });
  }
  bool IsLocked = !Now.Locks.without(Loan::Settled).empty();
  // A story names the place where a borrow was last put away.
  Loans Kept = Stored.edited([&](Loan &Each) {
    if (!Each.is(Loan::Task | Loan::Dead))
      Each.Used = here();
    if (Each.Target.isLocal() && !Each.is(Loan::Task))
      Exposed.insert(Each.Target.Index);
    if (Each.is(Loan::Task) && Each.is(Loan::Queued) &&
        !Each.is(Loan::Generator))
      Each.Is |= Loan::Running;
    return true;
  });
  for (const Loan &Pointer : Targets) {
    if (isOverBudget())
      return;
    bool IsVisible = !Pointer.Target.isLocal();
    Loans Noted = Kept.edited(
        [&](Loan &Each) { return !isRelinking(Pointer.Target, Each); });
    Now.insert(Pointer.Target,
               Noted.marked((Pointer.Is & (Doubt::Any | Loan::OneShot)) |
                            (IsVisible && IsLocked ? Loan::Published : 0)));
  }
}

void Interpreter::endLocal(LocalId Id) {
  Place Ended = Place::local(Id);
  const Local &Variable = Body.Locals[Id];
  if (auto Held = Now.Holders.extract(Ended)) {
    if (Variable.is(Local::OwnsFrame))
      endFrames(Held.mapped());
    if (!Variable.is(Local::Cancels))
      drop(Held.mapped());
  }
  kill(Ended);
  unlock([&](const Place &Held) { return Ended.contains(Held); });
  auto IsElsewhere = [&](Loan &Each) { return !Ended.contains(Each.Target); };
  Now.Locks = Now.Locks.edited(IsElsewhere);
  Now.Shared = Now.Shared.edited(IsElsewhere);
}

void Interpreter::exitFunction() {
  dropUnreachable();
  if (!Body.is(Function::Main))
    Now.forEachMarked(Loan::Dead, [&](const Place &Holder, const Loan &Each) {
      if (Holder == Place::local(Function::Result))
        reportDead(Observation::Kind::DeadReturned, Holder, Each);
      else if (Holder == Place::executor())
        reportDead(Observation::Kind::DeadRunning, Holder, Each);
      else if (!Holder.isLocal())
        reportDead(Observation::Kind::DeadStored, Holder, Each);
    });
  if (At == Body.Exit)
    summariseExit();
}

void Interpreter::summariseExit() {
  Summary &Out = Result.Effects;
  auto ForCaller = [&](Loan &Each) {
    bool IsPinned = Body.is(Function::SharesThis) && Each.is(Loan::Task) &&
                    Each.Target.prefix(0) == Place::argument(0);
    if (Each.Target.isLocal() || Each.is(Loan::Settled | Loan::Dead) ||
        IsPinned || isSettledElsewhere(Each))
      return false;
    Each.Is &= ~(Loan::Crossed | Loan::Published | Loan::Earlier);
    Each.HeldDepth = Each.Origin = Each.Wrapper = 0;
    return true;
  };
  for (const auto &[Holder, Held] : Now.Holders) {
    if (Holder == Place::local(Function::Result))
      (Out.IsCoroutine ? Out.Produced : Out.Result).add(Held.edited(ForCaller));
    else if (Loans Kept = Held.edited(ForCaller);
             !Holder.isLocal() && !Kept.empty())
      Out.Stores.push_back({Holder, Kept});
  }
  for (const Loan &Lock : Now.Locks.without(Loan::Settled))
    if (llvm::none_of(Now.Locks, [&](const Loan &Other) {
          return Other.is(Loan::Settled) && Other.Target == Lock.Target;
        }))
      passOn({Op::Lock, {}, Lock.Is, Lock.Borrowed, Lock.Change}, Lock);
}

void Interpreter::observe(Observation::Kind What, const Loan &Subject,
                          const Place &Holder) {
  ++StepsTaken;
  Result.Observations.push_back({What, Subject, At, Holder});
}

} // namespace awaitlens::flow
