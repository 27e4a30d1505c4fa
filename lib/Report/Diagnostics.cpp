#include "Config/Spelling.h"
#include "Report/Findings.h"
#include "Report/Terminal.h"
#include "llvm/Support/Format.h"

namespace awaitlens {
namespace {

using Colors = llvm::raw_ostream::Colors;

/// Appends Text as it is shown, with its tabs expanded.
void appendShown(std::string &Shown, llvm::StringRef Text) {
  constexpr size_t TabStop = 8;
  for (size_t Tab = Text.find('\t'); Tab != llvm::StringRef::npos;
       Tab = Text.find('\t')) {
    Shown += printable(Text.take_front(Tab));
    Shown.append(TabStop - displayWidth(Shown) % TabStop, ' ');
    Text = Text.drop_front(Tab + 1);
  }
  Shown += printable(Text);
}

/// The nearest start of a character at or before At.
size_t characterStart(llvm::StringRef Line, size_t At) {
  while (At > 0 && At < Line.size() && (Line[At] & 0xC0) == 0x80)
    --At;
  return std::min(At, Line.size());
}

void writeSnippet(llvm::StringRef Line, const Location &Where,
                  llvm::raw_ostream &OS, llvm::StringRef NewText = {}) {
  // A generated line may be megabytes long.
  constexpr size_t Context = 160;
  size_t Caret = characterStart(Line, std::max(Where.Column, 1U) - 1);
  size_t First = characterStart(Line, Caret - std::min(Caret, Context));
  size_t Last = characterStart(Line, Caret + Context);
  llvm::StringRef Before = Line.slice(First, Caret);
  llvm::StringRef After = Line.slice(Caret, Last);
  constexpr llvm::StringLiteral ByteOrderMark = "\xEF\xBB\xBF";
  (Before.empty() ? After : Before).consume_front(ByteOrderMark);

  std::string Shown = First > 0 ? "..." : "";
  appendShown(Shown, Before);
  size_t CaretColumn = displayWidth(Shown);
  appendShown(Shown, After);
  std::string Number = std::to_string(Where.Line);
  size_t Gutter = std::max<size_t>(5, Number.size() + 1);
  OS << llvm::right_justify(Number, Gutter) << " | " << Shown
     << (Last < Line.size() ? "...\n" : "\n");
  OS.indent(Gutter) << " | ";
  OS.indent(CaretColumn).changeColor(Colors::GREEN, /*Bold=*/true) << '^';
  OS.resetColor() << '\n';
  if (NewText.empty())
    return;
  OS.indent(Gutter) << " | ";
  OS.indent(CaretColumn).changeColor(Colors::GREEN) << printable(NewText);
  OS.resetColor() << '\n';
}

void writeMessage(const Location &Where, Severity Level, llvm::StringRef Text,
                  llvm::raw_ostream &OS) {
  constexpr Colors ColorOfLevel[] = {Colors::CYAN, Colors::MAGENTA,
                                     Colors::RED};
  OS.changeColor(Colors::SAVEDCOLOR, /*Bold=*/true);
  if (!Where.File.empty())
    OS << printable(toString(Where)) << ": ";
  OS.changeColor(ColorOfLevel[static_cast<size_t>(Level)], /*Bold=*/true)
      << nameOf(Level) << ": ";
  OS.resetColor();
  if (Level != Severity::Note)
    OS.changeColor(Colors::SAVEDCOLOR, /*Bold=*/true);
  OS << printable(Text);
  OS.resetColor() << '\n';
}

/// As Clang does, with the new text under the old.
void writeFix(const Fix &Repair, SourceFiles &Sources, llvm::raw_ostream &OS) {
  for (const TextEdit &Each : Repair.Edits) {
    writeMessage(Each.Begin, Severity::Note, "fix: " + Repair.Description, OS);
    if (std::optional<llvm::StringRef> Line = Sources.line(Each.Begin))
      writeSnippet(*Line, Each.Begin, OS, llvm::StringRef(Each.Text).trim());
  }
}

} // namespace

void writeDiagnostics(llvm::ArrayRef<Finding> Findings, SourceFiles &Sources,
                      llvm::raw_ostream &OS) {
  for (const Finding &Each : Findings) {
    std::optional<Location> Quoted;
    auto Write = [&](const Location &Where, Severity Level,
                     llvm::StringRef Text) {
      writeMessage(Where, Level, Text, OS);
      std::optional<llvm::StringRef> Line = Sources.line(Where);
      if (Line && std::exchange(Quoted, Where) != Where)
        writeSnippet(*Line, Where, OS);
    };
    Write(Each.Where, Each.Level,
          Each.Message + " [" + RulePrefix.str() +
              std::string(nameOf(Each.Kind)) + "]");
    for (const Note &Step : Each.Notes)
      Write(Step.Where, Severity::Note, Step.Message);
    if (!Each.Advice.empty())
      writeMessage(Each.Where, Severity::Note, Each.Advice, OS);
    if (Each.Repair)
      writeFix(*Each.Repair, Sources, OS);
  }
}

} // namespace awaitlens
