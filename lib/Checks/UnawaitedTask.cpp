#include "Checks/Rules.h"

namespace awaitlens {

using namespace flow;

Finding unawaitedTask(const CheckedFunction &In, const Observation &Seen) {
  Name Callee = In.calleeAt(Seen.Origin);
  Finding Found = In.frameStory(
      Rule::UnawaitedTask, In.site(Seen.Origin), Callee, Seen,
      "the task of " + describeCoroutine(Callee, In.Names) +
          (Seen.Subject.When == Phase::AtStart
               ? " is dropped before it has started, so its body never runs"
               : " is dropped at its first suspension, so the rest of its body "
                 "never runs"));
  Found.Advice = "await it, or hand it to something that runs it";
  return Found;
}

} // namespace awaitlens
