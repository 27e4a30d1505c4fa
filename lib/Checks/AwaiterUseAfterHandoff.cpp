#include "Checks/Rules.h"

namespace awaitlens {

using namespace flow;

std::optional<Finding> checkHandoff(const CheckedFunction &In,
                                    const Observation &Seen) {
  bool IsAwaiter = Seen.target().Index == 0;
  std::string What = IsAwaiter ? "its awaiter" : "the coroutine's frame";
  Pointer HandOff = Seen.pointer();
  if (IsAwaiter && In.Body.is(Function::SharedAwaiter))
    HandOff.Doubts |= Doubt::OtherOwner;
  HandOff.mark(
      when(In.Body.is(Function::EndsWithExchange), Doubt::AtomicProtocol));
  Finding Found =
      In.start(Rule::AwaiterUseAfterHandoff, In.site(Seen.At), HandOff,
               "await_suspend touches " + What +
                   " after the coroutine may have been resumed or destroyed");
  Found.Subject = IsAwaiter ? "*this" : "the frame";
  In.note(Found, NoteRole::Death, Seen.Told.Borrowed,
          "the handle is given away here, and the frame may end at any time");
  // One hand-off is one finding, however much is touched after it.
  constexpr size_t MostNotes = 4;
  std::map<unsigned, Site> ByLine;
  for (const Observation &Other : In.Flow.Observations)
    if (Other.What == Seen.What && Other.Told.Borrowed == Seen.Told.Borrowed &&
        Other.target().Index == Seen.target().Index &&
        Other.pointer().Doubts == Seen.pointer().Doubts) {
      Site Where = In.site(Other.At);
      Site &First = ByLine.try_emplace(Where.Line, Where).first->second;
      First = std::min(First, Where);
    }
  Found.Where = In.Names.location(ByLine.begin()->second);
  for (Site Where : llvm::make_second_range(llvm::drop_begin(ByLine)))
    if (Found.Notes.size() < MostNotes)
      In.note(Found, NoteRole::Use, Where, "it is touched here too");
  Found.Advice = "copy what is needed into locals first, and hand over the "
                 "handle last";
  return Found;
}

/// The address alone may still be compared, or be a key.
static bool touchesTarget(const CheckedFunction &In, const Observation &Seen) {
  const Event &Step = In.Body.Events[Seen.At];
  return Seen.What == Observation::Kind::DeadUsed &&
         Seen.pointer().Ended == Ending::Resumed &&
         (Step.Kind != Op::Use ||
          In.Body.Events[Step.Inputs.front()].Kind != Op::Load);
}

std::optional<Finding> checkWokenAwaiter(const CheckedFunction &In,
                                         const Observation &Seen) {
  if (!touchesTarget(In, Seen))
    return std::nullopt;
  // The first touch stands for all that follow one resumption.
  const Observation &First =
      *llvm::find_if(In.Flow.Observations, [&](const Observation &Each) {
        return touchesTarget(In, Each) && Each.Told.Died == Seen.Told.Died;
      });
  Finding Found = In.start(
      Rule::AwaiterUseAfterHandoff, In.site(First.At),
      {.Doubts = Seen.pointer().Doubts & ~Doubt::TooDeep},
      "an awaiter is touched after its coroutine was resumed, which ends it");
  Found.Subject = "the awaiter";
  In.note(Found, NoteRole::Death, Seen.Told.Died,
          "the coroutine is resumed here, and leaves the await");
  Found.Advice = "copy what is needed into locals, and resume it last";
  return Found;
}

} // namespace awaitlens
