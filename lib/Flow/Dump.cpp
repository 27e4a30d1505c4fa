#include "Flow/Dump.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/raw_ostream.h"

namespace awaitlens::flow {
namespace {

/// By their bits. Bit 16 is a doubt.
constexpr const char *MarkNames[] = {
    "task",    "running",   "generator", "only-at-start", "taken-later",
    "earlier", "mutates",   "erases",    "iterator",      "capture",
    "handle",  "operand",   "crossed",   "dead",          "invalidated",
    "settled", "",          "published", "resets",        "early",
    "taken",   "immediate", "signals",   "guarded",       "one-of-many",
    "excused", "queued",    "one-shot"};
static_assert(Marks{1} << (std::size(MarkNames) - 1) == Loan::OneShot);

class Dumper {
public:
  Dumper(const Function &Body, const Symbols &Names, llvm::raw_ostream &OS)
      : Body(Body), Names(Names), OS(OS) {}

  void writeEvents() {
    for (auto [Id, Each] : llvm::enumerate(Body.Events)) {
      OS << "  " << Id << ' ' << nameOf(Each.Kind);
      if (Each.Kind >= Op::Begin && Each.Kind <= Op::Address)
        write(Place::local(Each.Subject));
      if (Each.Kind == Op::Argument)
        write(Place::argument(Each.Subject));
      if (Each.Label != Name::None)
        OS << ' ' << nameOfKey(Each.Label);
      for (Value Input : Each.Inputs)
        OS << " %" << Input;
      write(Each.Adds);
      if (Each.Next != std::vector{EventId(Id + 1)})
        for (EventId Next : Each.Next)
          OS << " -> " << Next;
      if (Each.Unwind)
        OS << " unwind " << Each.Unwind;
      if (Each.Where)
        OS << " (line " << Each.Where.Line << ')';
      OS << '\n';
    }
  }

  void writeStates(const Analysis &Flow) {
    for (auto [Point, Seen] :
         llvm::zip_equal(Body.Suspensions, Flow.Snapshots)) {
      OS << "at suspension " << Point.At << '\n';
      for (const auto &[Holder, Held] : Seen.Holders)
        writeHeld(Holder, Held);
    }
  }

  void writeSummary(const Summary &Effects) {
    OS << "summary";
    for (auto [Holds, Word] : {std::pair(Effects.GivesWay, " gives-way"),
                               {Effects.Drains, " drains"},
                               {Effects.Steps, " steps"},
                               {Effects.MayDrain, " may-drain"},
                               {Effects.Open, " open"}})
      OS << (Holds ? Word : "");
    OS << '\n';
    writeEach(Effects.IsCoroutine ? "needs" : "returns", Effects.Result);
    writeEach("produces", Effects.Produced);
    for (const CallEffect &Each : Effects.Effects)
      writeEach(nameOf(Each.Kind),
                Loan{.Target = Each.Target, .Is = Each.Adds});
    for (const StoredLoans &Each : Effects.Stores)
      writeHeld(Each.Holder, Each.Held);
  }

private:
  std::string nameOfKey(Name Key) const {
    return llvm::StringRef(Names.text(Key)).split('@').first.str();
  }

  void write(const Place &Target) {
    if (Target.isLocal())
      OS << " $" << Target.Index << ':'
         << Names.text(Body.Locals[Target.Index].Label);
    else if (Target.Kind == Root::Argument)
      OS << " argument" << Target.Index;
    else
      OS << ' '
         << (Target == Place::executor() ? "executor" : nameOfKey(Target.Key));
    for (Name Step : Target.steps())
      OS << '.' << nameOfKey(Step);
  }

  void write(Marks Is) {
    for (auto [Bit, Word] : llvm::enumerate(MarkNames))
      if ((Is & ~Doubt::Any) >> Bit & 1)
        OS << ' ' << Word;
    if (Is & Doubt::Any)
      OS << " [" << describeDoubts(Is) << ']';
  }

  void write(const Loan &Held) {
    write(Held.Target);
    write(Held.Is);
    if (Held.Then != Op::Use)
      OS << " then " << nameOf(Held.Then);
    if (Held.Origin)
      OS << " from " << Held.Origin;
    OS << '\n';
  }

  void writeEach(llvm::StringRef Verb, const Loans &Subjects) {
    for (const Loan &Each : Subjects) {
      OS << "  " << Verb;
      write(Each);
    }
  }

  void writeHeld(const Place &Holder, const Loans &Held) {
    for (const Loan &Each : Held) {
      OS << ' ';
      write(Each.Slot == Name::None ? Holder : Holder.then(Each.Slot));
      OS << " holds";
      write(Each);
    }
  }

  const Function &Body;
  const Symbols &Names;
  llvm::raw_ostream &OS;
};

} // namespace

std::string dump(const Function &Body, const Analysis &Flow,
                 const Symbols &Names) {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  OS << Names.text(Body.Label) << ' ' << Names.text(Body.Key)
     << (Flow.GaveUp ? ", over its budget\n" : "\n");
  Dumper Out(Body, Names, OS);
  Out.writeEvents();
  Out.writeStates(Flow);
  Out.writeSummary(Flow.Effects);
  return Text;
}

} // namespace awaitlens::flow
