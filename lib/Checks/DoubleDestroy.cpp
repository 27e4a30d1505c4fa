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
  auto Tell = [&](std::string Message, const char *Advice) {
    Finding Found =
        In.habitStory(Rule::DoubleDestroy, Seen, std::move(Message));
    Found.Advice = Advice;
    return Found;
  };
  if (Seen.What == Habit::Kind::SharesFrame)
    return Tell(
        "two " + Type + " objects get one handle, and each destroys the frame",
        "write a move that clears the handle that it takes, and delete the "
        "copy");
  if (Seen.What == Habit::Kind::DestroysEarly)
    return Tell("a " + Type +
                    " destroys its frame here, and again in its destructor",
                "clear the handle once its frame is destroyed");
  return Tell("the frame of a " + Type +
                  " frees itself, and its task destroys it too",
              "suspend at the end, or let the task leave the frame alone");
}

} // namespace awaitlens
