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

} // namespace awaitlens
