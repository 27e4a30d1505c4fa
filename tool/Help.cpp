#include "Help.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

namespace awaitlens {
namespace {

constexpr llvm::StringLiteral InputForms =
    "INPUT is [-p BUILD_DIR] [FILE...] [-- COMPILER_FLAGS], or --from "
    "saved.json.\n";

/// A term, and its meaning wrapped in a column from Indent on.
void writeTerm(llvm::StringRef Term, llvm::StringRef Meaning, unsigned Indent,
               llvm::raw_ostream &OS) {
  constexpr size_t Width = 80;
  OS << "  " << llvm::left_justify(Term, Indent - 3);
  size_t Column = std::max<size_t>(Term.size() + 2, Indent - 1);
  for (llvm::StringRef Word : llvm::split(Meaning, ' ')) {
    if (Column + 1 + Word.size() > Width) {
      Column = Indent - 1;
      (OS << '\n').indent(Column);
    }
    OS << ' ' << Word;
    Column += 1 + Word.size();
  }
  OS << '\n';
}

void writeExample(const Example &Shown, llvm::raw_ostream &OS) {
  OS << "  " << Shown.Line << "\n      " << Shown.Meaning << '\n';
}

} // namespace

std::string synopsisOf(const Option &Described) {
  std::string Text = Described.Name.str();
  if (!Described.Alias.empty())
    Text += ", " + Described.Alias.str();
  if (Described.ValueIsOptional)
    return Text + "[=" + Described.Value.str() + "]";
  return Described.Value.empty() ? Text : Text + " " + Described.Value.str();
}

std::string meaningOf(const Option &Described) {
  std::string Text = Described.Help.str();
  for (auto [Index, Choice] : llvm::enumerate(Described.Choices))
    Text += Index ? ", " + Choice.str() : ": " + Choice.str() + " (default)";
  return Text;
}

void writeOverview(llvm::raw_ostream &OS) {
  OS << "awaitlens shows what each C++20 coroutine keeps across its "
        "suspensions, what its\nframe costs, and what can dangle.\n\n"
        "Usage: awaitlens COMMAND [OPTIONS] [INPUT]\n"
        "       awaitlens COMMAND --help\n"
        "       awaitlens --version\n\n"
     << InputForms << "\nCommands:\n";
  for (const Command &Each : commands())
    writeTerm(Each.Name, Each.Summary, 12, OS);
  OS << "\nExamples:\n";
  for (const Command &Each : commands())
    if (!Each.Examples.empty())
      OS << "  " << Each.Examples.front().Line << '\n';
  OS << "\nExit status: 0 done; 1 findings, or a crossed limit; 2 wrong usage, "
        "or a unit\nthat could not be analysed.\n";
}

void writeHelp(const Command &Described, llvm::raw_ostream &OS) {
  OS << Described.Summary << "\n\nUsage: awaitlens " << Described.Name
     << " [OPTIONS] " << Described.Operands << '\n';
  if (Described.Operands.contains("INPUT"))
    OS << '\n' << InputForms;
  for (const OptionGroup &Group : Described.Groups) {
    OS << '\n' << Group.Title << ":\n";
    for (const Option &Each : Group.Options)
      writeTerm(synopsisOf(Each), meaningOf(Each), 28, OS);
  }
  OS << "\nExamples:\n";
  for (const Example &Each : Described.Examples)
    writeExample(Each, OS);
}

} // namespace awaitlens
