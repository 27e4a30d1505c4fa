// Which tasks a wait, or a turn of an event loop, can have finished.
#include "Flow/Interpreter.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

namespace awaitlens::flow {

static bool canRun(const Place &Holder, const Loan &Subject) {
  bool IsQueued = Subject.is(Loan::Task) && !Holder.isLocal();
  return IsQueued || Subject.is(Loan::Running);
}

/// The outermost calls of the tasks, by which all their loans are found.
static llvm::SmallDenseSet<EventId> wrappersOf(const Loans &Tasks) {
  llvm::SmallDenseSet<EventId> Wrappers;
  for (const Loan &Each : Tasks)
    Wrappers.insert(Each.Wrapper);
  return Wrappers;
}

Name Interpreter::classOf(const Place &Object) const {
  if (Object.isLocal())
    return Body.Locals[Object.Index].Class;
  auto Found = Classes.find(Object);
  return Found == Classes.end() ? Name::None : Found->second;
}

/// By their outermost calls: the tasks that wait in another loop of the same
/// class, and know nothing of this one.
std::set<EventId> Interpreter::tasksOfOtherLoops(const Loans &Loop) const {
  std::set<EventId> Others, Own;
  if (Loop.size() != 1 || Loop.front().Target != Loop.front().Target.prefix(0))
    return Others;
  const Place &Run = Loop.front().Target;
  Name Class = classOf(Run);
  if (Class == Name::None)
    return Others;
  Now.forEachMarked(Loan::Task, [&](const Place &Holder, const Loan &Each) {
    for (const Place &Known : {Holder, Each.Target.object()})
      if (Known == Run)
        Own.insert(Each.Wrapper);
      // Two parameters may be one object.
      else if ((Known.isLocal() || Run.isLocal()) && Known.steps().empty() &&
               classOf(Known) == Class)
        Others.insert(Each.Wrapper);
  });
  std::erase_if(Others,
                [&](EventId Each) { return !Each || Own.contains(Each); });
  return Others;
}

void Interpreter::drain(const Loans &Loop) {
  Result.Effects.Drains |= !Body.is(Function::Coroutine);
  finishRunning([Elsewhere = tasksOfOtherLoops(Loop)](const Loan &Each) {
    return !Elsewhere.contains(Each.Wrapper);
  });
}

void Interpreter::finishRunning(
    llvm::function_ref<bool(const Loan &)> Affected) {
  letOthersRun({});
  std::vector<Loan> Finished;
  Now.editMarked(Loan::Task | Loan::Running, [&](const Place &Holder,
                                                 Loan &Each) {
    if (Each.is(Loan::Generator) || !canRun(Holder, Each) || !Affected(Each))
      return true;
    // It has been reported, and must not excuse itself in a
    // loop's next turn.
    if (Each.is(Loan::Dead))
      return false;
    if (Each.Then == Op::Use)
      Finished.push_back(Each);
    Each.Is |= Loan::Settled;
    return true;
  });
  passOn({Op::Join}, Loans(std::move(Finished)));
}

void Interpreter::step() {
  Result.Effects.Steps |= !Body.is(Function::Coroutine);
  // The step that lets a task take a borrow is not the one that ends it.
  doubtRunning([](const Loan &Each) {
    return !Each.is(Loan::Early) || Each.is(Loan::Taken);
  });
  Now.editMarked(Loan::Running, [](const Place &, Loan &Each) {
    noteStarted(Each);
    return true;
  });
}

/// Says whether there was such a task.
bool Interpreter::doubtRunning(llvm::function_ref<bool(const Loan &)> Affected,
                               Marks Doubts) {
  bool Found = false;
  Now.editMarked(
      Loan::Task | Loan::Running, [&](const Place &Holder, Loan &Each) {
        if (canRun(Holder, Each) && !Each.is(Loan::Dead) && Affected(Each)) {
          Each.Is |= Doubts;
          Found = true;
        }
        return true;
      });
  return Found;
}

/// A task that shares a latch, an event or a polled flag with this function
/// may be joined through it.
Loans Interpreter::tasksThatShare(const Loans &Signals, Marks Required) const {
  std::vector<Loan> Sharing;
  llvm::copy_if(Signals, std::back_inserter(Sharing),
                [](const Loan &Each) { return Each.is(Loan::Task); });
  Now.forEachMarked(Loan::Task, [&](const Place &, const Loan &Each) {
    if ((Each.Is & Required) == Required &&
        llvm::any_of(Signals, [&](const Loan &Signal) {
          return Signal.Target.contains(Each.Target) ||
                 Each.Target.contains(Signal.Target);
        }))
      Sharing.push_back(Each);
  });
  return Loans(std::move(Sharing));
}

void Interpreter::doubtTasks(const Loans &Tasks) {
  doubtRunning([Wrappers = wrappersOf(Tasks)](const Loan &Each) {
    bool IsThreads = Each.is(Loan::Queued) && !Each.is(Loan::Task);
    return IsThreads || Wrappers.contains(Each.Wrapper);
  });
}

/// Where it is known who can give the signal, no other task has finished.
void Interpreter::block(const Loans &Signals) {
  Loans Signalling = tasksThatShare(Signals, 0).without(Loan::Settled);
  bool IsAnybodys =
      Signals.empty() || llvm::any_of(Signals, [&](const Loan &Each) {
        return !Each.Target.isLocal() || Each.Target.isOwned() ||
               (Signalling.empty() && Exposed.contains(Each.Target.Index));
      });
  if (IsAnybodys)
    return drain();
  // One of them may have waited for a task of the caller's.
  Result.Effects.Steps |= !Signalling.empty() && !Body.is(Function::Coroutine);
  finishRunning([Wrappers = wrappersOf(Signalling)](const Loan &Each) {
    return Wrappers.contains(Each.Wrapper);
  });
  // Those may in turn have waited for others, through what they share with
  // them.
  for (bool Grew = true; Grew;) {
    llvm::SmallDenseSet<EventId> Wrappers = wrappersOf(Signalling);
    std::vector<Loan> Shared;
    Now.forEachMarked(Loan::Signals, [&](const Place &, const Loan &Each) {
      if (Wrappers.contains(Each.Wrapper))
        Shared.push_back(Each);
    });
    Grew = Signalling.add(tasksThatShare(Loans(std::move(Shared)), 0));
  }
  doubtTasks(Signalling);
}

/// A thread whose code resumes nothing has finished no task.
void Interpreter::finish(const Loans &Threads) {
  Loans Held = Now.load(Threads);
  bool IsKnown = false;
  for (const Loan &Each : Held) {
    const Summary *Code = Each.Target.Kind == Root::Code
                              ? World.summaryOf(Each.Target.Key)
                              : nullptr;
    IsKnown |= Code != nullptr;
    bool MayResume =
        Code && (Code->Drains || Code->Steps || Code->MayDrain || Code->Open ||
                 llvm::any_of(Code->Effects, [](const CallEffect &Done) {
                   return Done.Kind == Op::Start || Done.Kind == Op::Join;
                 }));
    if (MayResume || Each.is(Loan::Task))
      return drain();
  }
  if (!IsKnown || llvm::any_of(Threads, [](const Loan &Each) {
        return !Each.Target.isLocal();
      }))
    return drain();
  // It may have given a signal that a task was waiting for.
  doubtTasks(tasksThatShare(Held, Loan::Signals));
}

} // namespace awaitlens::flow
