#include "Checks/Rules.h"

namespace awaitlens {

using namespace flow;

Finding unstableBorrow(const Loan &Held, const Loan &Change,
                       const std::string &Container, const Symbols &Names) {
  std::string Operation = quoted(Names.text(Change.Change));
  bool Resets = Change.is(Loan::Resets);
  std::string Borrow =
      Resets ? "a borrow of what " + quoted(Container) + " owns"
      : Held.is(Loan::Iterator) ? "an iterator into " + quoted(Container)
                                : "a borrow from " + quoted(Container);
  Finding Found{.Where = Names.location(Held.Borrowed),
                .Kind = Rule::UnstableBorrow,
                .Subject = Container,
                .Message = Borrow + " is held across a suspension, while " +
                           Operation + " elsewhere can invalidate it",
                .Function = Names.text(Held.Coroutine),
                .Macros = Names.macrosOf(Held.Borrowed)};
  addDoubts(Found, Held.Is | Change.Is);
  addNote(Found, NoteRole::Suspension, Held.Suspended,
          "other code runs while the coroutine is suspended here", Names);
  addNote(Found, NoteRole::Death, Change.Used,
          Operation + " invalidates the borrow here", Names);
  addNote(Found, NoteRole::Use, Held.Used, "the borrow is used here", Names);
  Found.Advice = Resets
                     ? "keep an owning pointer in a local for as long as the "
                       "object is used"
                     : "look it up again after the suspension, or take a "
                       "copy before it";
  return Found;
}

std::optional<Finding> checkUnstableBorrow(const CheckedFunction &In,
                                           const Observation &Seen) {
  Loan Held = Seen.Subject;
  bool IsArgument = Held.is(Loan::Task) && !Held.is(Loan::TakenLater);
  if (!Held.is(Loan::Invalidated) || (IsArgument && Held.is(Loan::Resets)) ||
      (!Held.is(Loan::Task) && Seen.What != Observation::Kind::DeadUsed))
    return std::nullopt;
  if (!Held.is(Loan::Task))
    Held.Used = In.site(Seen.At);
  if (!Held.is(Loan::TakenLater))
    Held.Coroutine = In.Body.Label;
  Place Container = Held.Target.owner();
  // An object that a smart pointer owns has containers of its own.
  if (Place Inner = Held.Target.innermostOwner();
      !Held.is(Loan::Resets) && Container.sharedName() == Name::None &&
      Inner.sharedName() != Name::None)
    Container = Inner;
  Loan Change{
      .Is = Held.Is & Loan::Resets, .Used = Held.Died, .Change = Held.Change};
  Finding Found =
      unstableBorrow(Held, Change,
                     Container.sharedName() == Name::None
                         ? In.nameOf(Container)
                         : sourceName(Container.sharedName(), In.Names),
                     In.Names);
  if (Held.is(Loan::TakenLater))
    In.note(Found, NoteRole::Other, In.site(Held.Origin),
            "the coroutine is started here");
  return Found;
}

} // namespace awaitlens
