#include "Checks/Rules.h"

namespace awaitlens {

using namespace flow;

Finding missingCoReturn(const CheckedFunction &In, const Observation &Seen) {
  bool IsCoroutine = In.Body.is(Function::Coroutine);
  Finding Found = In.frameStory(
      Rule::MissingCoReturn, In.site(Seen.At), In.Body.Label, Seen,
      describeCoroutine(In.Body.Label, In.Names) +
          (IsCoroutine ? " can reach its end without `co_return`, and its "
                         "promise has no return_void"
                       : " is no coroutine, and can end without returning a "
                         "task"));
  In.note(Found, NoteRole::Other, In.Body.Where, "it is defined here");
  Found.Advice = IsCoroutine ? "end every path with `co_return` or `throw`"
                             : "add `co_return`, or return a task";
  return Found;
}

} // namespace awaitlens
