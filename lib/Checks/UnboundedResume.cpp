#include "Checks/Rules.h"

namespace awaitlens {

using namespace flow;

Finding unboundedResume(const CheckedFunction &In, const Observation &Seen) {
  const Suspension &Point =
      In.Body.Suspensions[In.Body.Events[Seen.At].Subject];
  Finding Found = In.frameStory(
      Rule::UnboundedResume, In.site(Seen.At), Name::None, Seen,
      "each turn of this loop deepens the native stack, when what it awaits is "
      "done at once");
  In.note(Found, NoteRole::Other, Point.ResumedInline,
          "the loop is resumed here, by a call that returns only when it is "
          "suspended for good");
  Found.Advice = "have await_suspend return the handle to resume, or false";
  return Found;
}

} // namespace awaitlens
