#include "Checks/Story.h"
#include "llvm/ADT/STLExtras.h"

namespace awaitlens {

using namespace flow;

std::string sourceName(Name Key, const Symbols &Names) {
  std::string Text = Names.text(Key);
  llvm::StringRef Qualified = llvm::StringRef(Text).rsplit('@').first;
  size_t Scope = Qualified.rfind("::");
  return Qualified.substr(Scope == llvm::StringRef::npos ? 0 : Scope + 2).str();
}

std::optional<std::string> signatureOf(const Function &Body,
                                       const Symbols &Names) {
  if (Body.Signature == Name::None)
    return std::nullopt;
  return Names.text(Body.Signature);
}

void addDoubts(Finding &Found, Marks Is) {
  Found.Strict = Is & Doubt::Any;
  if (Found.Strict)
    Found.Message += "; unproven, since " + describeDoubts(Is);
}

std::string quoted(llvm::StringRef Name) { return "'" + Name.str() + "'"; }

void addNote(Finding &Found, NoteRole Role, Site Where, std::string Text,
             const Symbols &Names) {
  if (Where)
    Found.Notes.push_back({Role, std::move(Text), Names.location(Where)});
}

const Local *CheckedFunction::localOf(const Loan &Borrow) const {
  return Borrow.Target.isLocal() ? &Body.Locals[Borrow.Target.Index] : nullptr;
}

std::string CheckedFunction::nameOf(const Place &Target) const {
  if (Target.isLocal())
    return Names.text(Body.Locals[Target.Index].Label);
  for (Name Step : llvm::reverse(Target.steps()))
    if (Step > Name::Owned)
      return sourceName(Step, Names);
  if (Target.Kind != Root::Argument)
    return sourceName(Target.Key, Names);
  unsigned Position = 0;
  for (const Local &Each : Body.Locals)
    if (Each.is(Local::Parameter) && Names.text(Each.Label) != "this" &&
        ++Position == Target.Index)
      return Names.text(Each.Label);
  return "*this";
}

std::string CheckedFunction::phrase(const Loan &Borrow) const {
  const Local *Owner = localOf(Borrow);
  std::string Name = quoted(nameOf(Borrow.Target));
  if (Borrow.is(Loan::Resets) ||
      (Owner && Owner->is(Local::SharedPointer) && Borrow.Target.isOwned()))
    return "the object that " + Name + " owns";
  if (Owner && Owner->is(Local::Temporary))
    return "the temporary " + Name;
  if (Owner && Owner->is(Local::Parameter))
    return "the parameter " + Name;
  return Name;
}

std::string CheckedFunction::coroutineOf(const Loan &Borrow) const {
  std::string Name = Names.text(Borrow.Coroutine);
  if (Name.empty())
    return "the coroutine";
  return Name.ends_with("<lambda>") ? "the lambda" : quoted(Name);
}

Finding CheckedFunction::start(Rule Kind, Site Where, const Loan &About,
                               std::string Message) const {
  Finding Found{.Where = Names.location(Where ? Where : Body.Where),
                .Kind = Kind,
                .Subject = nameOf(About.Target),
                .Message = std::move(Message),
                .Function = Names.text(Body.Label),
                .Macros = Names.macrosOf(Where ? Where : Body.Where)};
  addDoubts(Found, About.Is);
  return Found;
}

void CheckedFunction::noteDeath(Finding &Found, const Loan &Borrow) const {
  const Local *Owner = localOf(Borrow);
  std::string Text = phrase(Borrow) + " is destroyed here";
  if (Borrow.is(Loan::Invalidated))
    Text += ", by " + quoted(Names.text(Borrow.Change));
  else if (Owner && Owner->is(Local::Temporary))
    Text += ", at the end of the full expression";
  note(Found, NoteRole::Death, Borrow.Died, Text);
}

Finding CheckedFunction::taskStory(Rule Kind, const Observation &Seen,
                                   std::string Message) const {
  const Loan &Borrow = Seen.Subject;
  std::string Who = coroutineOf(Borrow);
  Finding Found =
      start(Kind, Borrow.Origin ? site(Borrow.Origin) : Borrow.Borrowed, Borrow,
            std::move(Message));
  note(Found, NoteRole::Borrow, Borrow.Borrowed,
       phrase(Borrow) + " is borrowed here");
  noteDeath(Found, Borrow);
  note(Found, NoteRole::Suspension, Borrow.Suspended,
       Who + (Borrow.is(Loan::OnlyAtStart)
                  ? " is lazy, and has not started yet"
                  : " has yet to resume from this suspension"));
  if (Borrow.Used)
    note(Found, NoteRole::Use, Borrow.Used,
         "when it runs, it uses the borrow here");
  else if (Seen.What == Observation::Kind::DeadUsed)
    note(Found, NoteRole::Use, site(Seen.At), Who + " is run here");
  return Found;
}

} // namespace awaitlens
