#include "Checks/Rules.h"
#include "llvm/ADT/STLExtras.h"
#include <set>

namespace awaitlens {

using namespace flow;

std::optional<Finding> checkThreadLocal(const CheckedFunction &In,
                                        const Observation &Seen) {
  Pointer Held = Seen.pointer();
  if (Held.Target.Kind != Root::ThreadLocal ||
      llvm::is_contained(Held.held().steps(), Name::Pointee))
    return std::nullopt;
  Held.Target = Held.Target.prefix(0);
  std::string Name = quoted(In.nameOf(Held.Target));
  // The operations of a thread's own object stay on that thread. What else is
  // awaited need not.
  if (!Seen.Origin)
    Held.Doubts &= ~Doubt::SameThread;
  Held.mark(when(In.Body.is(Function::StaysOnThread), Doubt::SameThread));
  // A generator's consumer usually resumes it on its own thread.
  for (const Suspension &Each : In.Body.Suspensions)
    if (Each.Kind == StateKind::Yield &&
        In.site(Each.At) == Seen.Told.Suspended)
      Held.Doubts |= Doubt::SameThread;
  Finding Found =
      In.start(Rule::ThreadLocalAcrossSuspend, Seen.Told.Borrowed, Held,
               "the address of the thread-local " + Name +
                   " is kept across a suspension");
  In.note(Found, NoteRole::Suspension, Seen.Told.Suspended,
          "the coroutine may resume on another thread here");
  In.note(Found, NoteRole::Use, Seen.Origin ? Seen.Told.Used : In.site(Seen.At),
          "the first thread's " + Name + " is used here");
  Found.Advice = "take the address again after the suspension";
  return Found;
}

std::vector<Finding> checkThreadBound(const CheckedFunction &In,
                                      llvm::ArrayRef<State> States) {
  std::vector<Finding> Findings;
  std::set<LocalId> Reported;
  for (auto [Point, Kept, Seen] :
       llvm::zip(In.Body.Suspensions, States, In.Flow.Snapshots))
    for (const LiveVariable &Each : Kept.Live) {
      const Local &Bound = In.Body.Locals[Each.Id];
      if (!Seen.GivesWay || Point.Kind != StateKind::Await ||
          !Bound.is(Local::ThreadBound) || !Reported.insert(Each.Id).second)
        continue;
      Pointer About{.Target = Place::local(Each.Id)};
      Finding Found = In.start(
          Rule::ThreadLocalAcrossSuspend, In.site(Point.At), About,
          In.phrase(About) + " is bound to its thread, and is kept across "
                             "a suspension");
      In.note(Found, NoteRole::Borrow, Bound.Where, "it is made here");
      if (Each.NeededAt)
        Found.Notes.push_back(
            {NoteRole::Use, "and needed here", *Each.NeededAt});
      Found.Advice = "end its scope before the suspension";
      Findings.push_back(std::move(Found));
    }
  return Findings;
}

} // namespace awaitlens
