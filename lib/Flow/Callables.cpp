// A closure that is a coroutine, called through a type that hides it.
#include "Flow/Interpreter.h"
#include "llvm/ADT/STLExtras.h"

namespace awaitlens::flow {

static bool isCallers(Loan &Each) {
  return Each.Target.Kind == Root::Argument && !Each.is(Loan::Task);
}

/// What the coroutines among a callable's contents need through their closures,
/// once they run on. Each target is in the terms of its coroutine.
Loans Interpreter::needsOfClosure(const Loans &Contents) const {
  Loans Found;
  for (const Loan &Each : Contents)
    if (const Summary *Code = Each.Target.Kind == Root::Code
                                  ? World.summaryOf(Each.Target.Key)
                                  : nullptr)
      Found.add(Code->Result.edited([&](Loan &Need) {
        Need.Is |= Each.Is & Doubt::Any;
        return Need.is(Loan::Task) && Need.is(Loan::Running) &&
               Need.Then == Op::Use &&
               Need.Target.prefix(0) == Place::argument(0);
      }));
  return Found;
}

void Interpreter::invoke(const Loans &Callables) {
  for (const Loan &Callable : Callables) {
    Loans Contents = Now.load(Callable).without(Loan::Settled);
    Loans Closure = follow(Callable, Name::Owned);
    for (const Loan &Need : needsOfClosure(Contents))
      Now.insert(Place::executor(), asTask(walk(Closure, Need.Target), Need));
    Loans Unknown = Contents.edited(isCallers);
    if (!Callable.Target.isLocal()) {
      passOn({Op::Invoke}, Callable);
    } else if (!Unknown.empty()) {
      // Only the caller knows whether this is a task. It is told if the closure
      // ends while the task could still run.
      Invoked[At].add(Unknown);
      Now.insert(Place::executor(), Loan{.Target = Callable.Target,
                                         .Is = Loan::Task | Loan::Running,
                                         .Then = Op::Invoke,
                                         .Origin = At});
    }
  }
}

void Interpreter::invokeOnce(const Loans &Contents) {
  for (Loan Need : needsOfClosure(Contents)) {
    if (Need.Target.object() != Place::argument(0))
      continue;
    Need.Is |= Loan::Dead;
    Need.Origin = At;
    Need.Died = here();
    observe(Observation::Kind::DeadRunning, Need, Place::executor());
  }
  passOn({Op::InvokeOnce}, Contents.edited(isCallers));
}

} // namespace awaitlens::flow
