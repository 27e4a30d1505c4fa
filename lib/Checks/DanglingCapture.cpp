#include "Checks/Rules.h"

namespace awaitlens {

using namespace flow;

std::optional<Finding> checkDanglingCapture(const CheckedFunction &In,
                                            const Observation &Seen) {
  const Pointer &Borrow = Seen.pointer();
  if (!Borrow.isDead() || !Seen.Origin || !Seen.Subject.ViaClosure)
    return std::nullopt;
  bool IsClosure = llvm::any_of(Borrow.Target.steps(), [&](Name Step) {
    return In.Names.is(Step, DataKind::Capture);
  });
  Finding Found = In.taskStory(
      Rule::DanglingCapture, Seen,
      IsClosure ? "a lambda coroutine uses its captures after its closure is "
                  "destroyed"
                : "a lambda coroutine captures " + In.phrase(Borrow) +
                      " by reference, and uses it after it is destroyed");
  if (Seen.Told.Defined)
    Found.Notes.insert(
        Found.Notes.begin(),
        {NoteRole::Other,
         "the captures live in this closure, not in the coroutine's frame",
         In.Names.location(Seen.Told.Defined)});
  Found.Advice = IsClosure ? "pass the values as parameters, or hand over the "
                             "closure itself so that it outlives the coroutine"
                           : "pass the value as a parameter, or await the "
                             "coroutine while the variable is alive";
  return Found;
}

} // namespace awaitlens
