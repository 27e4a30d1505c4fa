#include "Inspect/Snapshot.h"
#include "Report/ShortNames.h"
#include "Report/Terminal.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using std::to_string;

namespace awaitlens::inspect {
namespace {

std::string lineOf(const std::optional<Location> &Where) {
  return Where ? Where->File + ":" + to_string(Where->Line) : "";
}

std::string linesOf(const StateCount &At) {
  std::string Text = lineOf(At.Where);
  for (const Location &Other : At.Alternatives)
    Text += " or " + to_string(Other.Line);
  return Text;
}

std::string withSign(int64_t Number) {
  return (Number > 0 ? "+" : "") + to_string(Number);
}

class TextWriter {
public:
  TextWriter(const Snapshot &Taken, raw_ostream &OS) : Taken(Taken), OS(OS) {}

  void writeTotals() const {
    OS << printable(Taken.Program) << ": " << countOf(Taken.Count, "frame")
       << ", " << countOf(Taken.Bytes, "byte") << ", of which " << Taken.Waste
       << " are waste\n";
    if (Taken.PausedMicroseconds)
      OS << formatv("The process was paused for {0:f1} ms.\n",
                    static_cast<double>(*Taken.PausedMicroseconds) / 1000);
    writeWrapped(Taken.Allocators.empty()
                     ? "No allocator's records were recognised, so a frame "
                       "counts if something points to it."
                     : "Freed frames were told by the records of " +
                           join(Taken.Allocators, " and ") + ".",
                 0, OS);
    if (any_of(Taken.Coroutines, std::mem_fn(&CoroutineCount::Uncertain)))
      writeWrapped(
          "An uncertain frame counts because something points to it. "
          "It may be freed, if a pool keeps it without overwriting it.",
          0, OS);
    if (Taken.Undecided)
      writeWrapped("Not counted: " + countOf(Taken.Undecided, "frame") +
                       " that nothing points to, and that may be freed or "
                       "leaked.",
                   0, OS);
    for (const std::string &Note : Taken.Notes)
      writeWrapped("Note: " + Note + ".", 0, OS);
  }

  void writeCoroutines() const {
    Table Rows("rrrl");
    Rows.add({"frames", "bytes", "waste", "coroutine"});
    for (const CoroutineCount &Coro : Taken.Coroutines) {
      std::vector<std::string> Remarks;
      for (auto [Count, Word] : {std::pair{Coro.Elided, " elided"},
                                 {Coro.Leaked, " leaked"},
                                 {Coro.Uncertain, " uncertain"}})
        if (Count)
          Remarks.push_back(to_string(Count) + Word);
      if (!Coro.Where)
        Remarks.emplace_back("not analysed");
      Rows.add({to_string(Coro.Count), to_string(Coro.Bytes),
                Coro.Where ? to_string(Coro.Waste) : "?",
                shortenName(Coro.Name) +
                    (Remarks.empty() ? "" : " (" + join(Remarks, ", ") + ")")});
      auto Add = [&](uint64_t Count, const std::string &Text) {
        if (Count)
          Rows.add({"", "", "", "  " + to_string(Count) + " " + Text});
      };
      for (const StateCount &Each : Coro.States)
        Add(Each.Count, "at " + linesOf(Each) + "  " + Each.Text);
      Add(Coro.Running, "running");
      Add(Coro.Finished, "finished");
    }
    if (Taken.Coroutines.empty())
      return;
    OS << '\n';
    Rows.write(OS);
  }

  void writeStacks(unsigned Top) const {
    if (Taken.Stacks.empty())
      return;
    OS << "\nAsync stacks, innermost first:\n";
    ArrayRef<AsyncStack> Shown = Taken.Stacks;
    if (Top)
      Shown = Shown.take_front(Top);
    for (const AsyncStack &Stack : Shown) {
      OS << '\n' << countOf(Stack.Count, "stack") << ":\n";
      Table Rows("lll");
      for (ArrayRef<StackEntry> Rest = Stack.Frames; !Rest.empty();) {
        const StackEntry &First = Rest.front();
        size_t Equal =
            Rest.take_while([&](const StackEntry &Each) {
                  return std::tie(Each.Coroutine, Each.State, Each.Status) ==
                         std::tie(First.Coroutine, First.State, First.Status);
                })
                .size();
        std::vector<std::string> Cells = describe(First);
        if (Equal > 1)
          Cells.back() += " (" + to_string(Equal) + " deep)";
        if (Rest[Equal - 1].IsParentInferred)
          Cells.back() += " (parent inferred)";
        Rows.add(std::move(Cells));
        Rest = Rest.drop_front(Equal);
      }
      Rows.write(OS, 2);
    }
    if (size_t More = Taken.Stacks.size() - Shown.size())
      OS << "\nand " << countOf(More, "other kind") << " of stack; --top=0 "
         << "shows all\n";
  }

  void writeLeaks() const {
    if (Taken.Leaked.empty())
      return;
    OS << "\nLeaked, since nothing points to them:\n";
    Table Rows("rrlll");
    for (const Leak &Each : Taken.Leaked) {
      std::vector<std::string> Cells = {countOf(Each.Count, "frame"),
                                        countOf(Each.Bytes, "byte")};
      append_range(Cells, describe(Each));
      Rows.add(std::move(Cells));
    }
    Rows.write(OS, 2);
  }

  void writeFrames() const {
    if (!Taken.Frames)
      return;
    OS << "\nFrames:\n";
    Table Rows("llll");
    for (const ListedFrame &Each : *Taken.Frames) {
      std::vector<std::string> Cells = {"0x" + utohexstr(Each.Address, true)};
      append_range(Cells, describe(Each));
      Rows.add(std::move(Cells));
    }
    Rows.write(OS, 2);
  }

  void writeChanges() const {
    if (Taken.Changes->empty()) {
      OS << "\nNo count has changed.\n";
      return;
    }
    Table Rows("rrrrll");
    Rows.add({"frames", "bytes", "before", "now", "coroutine", "at"});
    for (const CountChange &Each : *Taken.Changes)
      Rows.add(
          {withSign(Each.After - Each.Before), withSign(Each.Bytes),
           to_string(Each.Before), to_string(Each.After),
           shortenName(Each.Name),
           Each.Where ? lineOf(Each.Where) : std::string(nameOf(Each.Status))});
    OS << '\n';
    Rows.write(OS);
  }

private:
  /// The name, the line, and what it does there.
  std::vector<std::string> describe(const Position &At) const {
    if (!At.State)
      return {shortenName(At.Name), lineOf(At.Where),
              std::string(nameOf(At.Status))};
    const StateCount &Own = Taken.Coroutines[At.Coroutine].States[*At.State];
    return {shortenName(At.Name), linesOf(Own), Own.Text};
  }

  const Snapshot &Taken;
  raw_ostream &OS;
};

} // namespace

void writeSnapshotText(const Snapshot &Taken, unsigned Top, raw_ostream &OS) {
  TextWriter Writer(Taken, OS);
  Writer.writeTotals();
  if (Taken.Changes)
    return Writer.writeChanges();
  Writer.writeCoroutines();
  Writer.writeStacks(Top);
  Writer.writeLeaks();
  Writer.writeFrames();
}

} // namespace awaitlens::inspect
