#include "Checks/Rules.h"

namespace awaitlens {

using namespace flow;

Finding doubleDestroy(const CheckedFunction &In, const Observation &Seen) {
  Name Callee = In.calleeAt(Seen.Origin);
  Finding Found =
      In.frameStory(Rule::DoubleDestroy, Seen.Told.Died, Callee, Seen,
                    "the frame of " + describeCoroutine(Callee, In.Names) +
                        " is destroyed here, and again later");
  In.note(Found, NoteRole::Death, In.site(Seen.At),
          "it is destroyed a second time here");
  Found.Advice = "leave it to the frame's owner, or clear that owner's handle";
  return Found;
}

Finding doubleDestroy(const CheckedFunction &In, const Habit &Seen) {
  std::string Type = quoted(In.Names.text(Seen.Type));
  bool IsShared = Seen.What == Habit::Kind::SharesFrame;
  Finding Found = In.habitStory(
      Rule::DoubleDestroy, Seen,
      IsShared ? "two " + Type +
                     " objects get one handle, and each destroys the frame"
               : "the frame of a " + Type +
                     " frees itself, and its task destroys it too");
  Found.Advice =
      IsShared ? "write a move that clears the handle that it takes, "
                 "and delete the copy"
               : "suspend at the end, or let the task leave the frame alone";
  return Found;
}

} // namespace awaitlens
