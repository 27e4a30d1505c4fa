#include "Checks/Rules.h"

namespace awaitlens {

using namespace flow;

static Finding returnsDeadHandle(const CheckedFunction &In,
                                 const Observation &Seen) {
  Name Callee = In.calleeAt(Seen.Origin);
  Finding Found = In.frameStory(
      Rule::ResumeAfterDestroy, In.site(Seen.Origin), Callee, Seen,
      "the frame of " + describeCoroutine(Callee, In.Names) +
          " is destroyed with its task, and its handle is returned");
  In.note(Found, NoteRole::Death, Seen.Told.Died,
          "the frame is destroyed here");
  Found.Advice = "return the task, or something that owns the frame";
  return Found;
}

Finding resumeAfterDestroy(const CheckedFunction &In, const Habit &Seen) {
  Finding Found = In.habitStory(
      Rule::ResumeAfterDestroy, {.Type = Seen.Type, .Where = Seen.Where},
      "the frame of a " + quoted(In.Names.text(Seen.Type)) +
          (Seen.What == Habit::Kind::AsksFreed
               ? " is asked whether it is done, and is freed as soon as it is"
               : " is asked for its result, and is freed as soon as it has "
                 "one"));
  In.note(Found, NoteRole::Death, Seen.Destroyed, "it frees itself here");
  Found.Advice = "suspend at the end, and have the task destroy the frame";
  return Found;
}

Finding resumeAfterDestroy(const CheckedFunction &In, const Observation &Seen) {
  if (Seen.Subject.Kind == Op::Exit)
    return returnsDeadHandle(In, Seen);
  bool IsParked = Seen.Subject.Kind == Op::Park;
  Name Callee = IsParked ? Seen.Told.Coroutine : In.calleeAt(Seen.Origin);
  std::string Frame = "the frame of " + describeCoroutine(Callee, In.Names);
  Finding Found = In.frameStory(
      Rule::ResumeAfterDestroy,
      IsParked ? Seen.Told.Borrowed : In.site(Seen.At), Callee, Seen,
      Frame + (IsParked ? " is destroyed while other code holds its handle, "
                          "and will resume it"
                        : " is resumed after it was destroyed"));
  if (IsParked)
    In.note(Found, NoteRole::Suspension, Seen.Told.Suspended,
            "the handle is given away here, and is not taken back");
  In.note(Found, NoteRole::Death, Seen.Told.Died,
          "the frame is destroyed here");
  if (IsParked && In.site(Seen.At) != Seen.Told.Died)
    In.note(Found, NoteRole::Use, In.site(Seen.At), "it can be resumed here");
  Found.Advice = IsParked ? "keep the task until it is done, or have the "
                            "awaiter's destructor take the handle back"
                          : "clear the handle when its frame is destroyed";
  return Found;
}

} // namespace awaitlens
