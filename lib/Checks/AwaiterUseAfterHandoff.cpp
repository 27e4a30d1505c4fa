#include "Checks/Rules.h"

namespace awaitlens {

using namespace flow;

std::optional<Finding> checkHandoff(const CheckedFunction &In,
                                    const Observation &Seen) {
  if (Seen.What != Observation::Kind::AfterHandOff)
    return std::nullopt;
  bool IsAwaiter = Seen.Holder.Index == 0;
  std::string What = IsAwaiter ? "its awaiter" : "the coroutine's frame";
  Loan HandOff = Seen.Subject;
  if (IsAwaiter && In.Body.is(Function::SharedAwaiter))
    HandOff.Is |= Doubt::OtherOwner;
  Finding Found =
      In.start(Rule::AwaiterUseAfterHandoff, In.site(Seen.At), HandOff,
               "await_suspend touches " + What +
                   " after the coroutine may have been resumed or destroyed");
  Found.Subject = IsAwaiter ? "*this" : "the frame";
  // One finding to a line, however many members that touches.
  for (const Observation &Other : In.Flow.Observations)
    if (Site Where = In.site(Other.At);
        Other.What == Seen.What && Where.Line == Found.Where.Line)
      Found.Where.Column = std::min(Found.Where.Column, Where.Column);
  In.note(Found, NoteRole::Death, Seen.Subject.Borrowed,
          "the handle is given away here, and the frame may end at any time");
  Found.Advice = "copy what is needed into locals first, and hand over the "
                 "handle last";
  return Found;
}

} // namespace awaitlens
