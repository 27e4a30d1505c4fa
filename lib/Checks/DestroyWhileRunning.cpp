#include "Checks/Rules.h"

namespace awaitlens {

using namespace flow;

static Finding finalAwaiterGoesOn(const CheckedFunction &In,
                                  const Observation &Seen) {
  // The first touch stands for all that follow one hand-off.
  Site First = In.site(Seen.At);
  for (const Observation &Other : In.Flow.Observations)
    if (Other.What == Seen.What && Other.Told.Borrowed == Seen.Told.Borrowed &&
        Other.pointer().Doubts == Seen.pointer().Doubts)
      First = std::min(First, In.site(Other.At));
  Finding Found = In.frameStory(
      Rule::DestroyWhileRunning, First, Name::None, Seen,
      "the final awaiter touches its frame after the task's holder may have "
      "destroyed it");
  In.note(Found, NoteRole::Death, Seen.Told.Borrowed,
          "the holder can go on from here");
  Found.Advice =
      "copy what is needed into locals, and let the holder go on last";
  return Found;
}

Finding destroyWhileRunning(const CheckedFunction &In,
                            const Observation &Seen) {
  if (Seen.What == Observation::Kind::AfterHandOff)
    return finalAwaiterGoesOn(In, Seen);
  Finding Found = In.frameStory(
      Rule::DestroyWhileRunning, In.site(Seen.Origin), Seen.Told.Coroutine,
      Seen,
      describeCoroutine(In.calleeAt(Seen.Origin), In.Names) + " is kept in " +
          quoted(In.nameOf(Seen.target())) +
          ", and destroys its own frame by removing it from there");
  In.note(Found, NoteRole::Death, Seen.Told.Used,
          "the task is removed here, while it runs");
  Found.Advice = "remove it once it has reached its final suspension";
  return Found;
}

Finding destroyWhileRunning(const CheckedFunction &In, const Habit &Seen) {
  Finding Found = In.habitStory(
      Rule::DestroyWhileRunning, Seen,
      "the holder of a " + quoted(In.Names.text(Seen.Type)) +
          " is woken before the final suspension, and can destroy a frame "
          "that still runs");
  Found.Advice = "wake it from the await_suspend of the final awaiter";
  return Found;
}

} // namespace awaitlens
