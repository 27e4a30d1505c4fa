#include "Checks/Rules.h"

namespace awaitlens {

using namespace flow;

static std::optional<Finding> checkAwaiter(const CheckedFunction &In,
                                           const Observation &Seen) {
  const Pointer &Borrow = Seen.pointer();
  bool IsReturned = Seen.What == Observation::Kind::DeadReturned &&
                    In.Body.is(Function::MakesAwaitable);
  bool IsAwaited = Seen.What == Observation::Kind::DeadUsed &&
                   In.Body.Events[Seen.At].Kind == Op::Suspend;
  if (!IsReturned && !IsAwaited)
    return std::nullopt;
  Finding Found = In.start(Rule::DanglingArgument, Seen.Told.Borrowed, Borrow,
                           "an awaitable borrows " + In.phrase(Borrow) +
                               ", which is destroyed before it is awaited");
  In.noteDeath(Found, Seen);
  if (IsReturned) {
    Found.Advice = "have the awaitable own what it needs";
    return Found;
  }
  In.note(Found, NoteRole::Use, In.site(Seen.At), "it is awaited here");
  Found.Advice = "await it in the expression that makes it, or keep what it "
                 "borrows in a variable that lives until the await";
  return Found;
}

std::optional<Finding> checkDanglingArgument(const CheckedFunction &In,
                                             const Observation &Seen) {
  const Pointer &Borrow = Seen.pointer();
  if (!Borrow.isDead())
    return std::nullopt;
  if (!Seen.Origin)
    return checkAwaiter(In, Seen);
  Finding Found = In.taskStory(
      Rule::DanglingArgument, Seen,
      In.coroutineOf(Seen) + " borrows " + In.phrase(Borrow) +
          ", which is destroyed before the coroutine is done with it");
  const Local *Owner = In.localOf(Borrow.Target);
  if (Borrow.Ended == Ending::Reset ||
      (Owner && Owner->is(Local::SharedPointer)))
    Found.Advice = "have the coroutine hold an owning pointer, or finish it "
                   "before the owner lets go";
  else if (In.Body.is(Function::Adapter))
    Found.Advice = "take the parameter by value";
  else if (Seen.What == Observation::Kind::DeadReturned)
    Found.Advice = "make this function a coroutine and `co_return co_await` "
                   "the call, or pass the argument by value";
  else
    Found.Advice = "pass an owning value, or await the coroutine while the "
                   "argument is alive";
  return Found;
}

} // namespace awaitlens
