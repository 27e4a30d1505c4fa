#include "Report/Terminal.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Unicode.h"

namespace awaitlens {

std::string printable(llvm::StringRef Text) {
  std::string Shown;
  const llvm::UTF8 *Next = Text.bytes_begin();
  while (Next != Text.bytes_end()) {
    const llvm::UTF8 *Start = Next;
    llvm::UTF32 Code = 0;
    if (llvm::convertUTF8Sequence(&Next, Text.bytes_end(), &Code,
                                  llvm::strictConversion) !=
        llvm::conversionOK) {
      Shown += "<" + llvm::utohexstr(*Start) + ">";
      Next = Start + 1;
    } else if (llvm::sys::unicode::isPrintable(Code)) {
      Shown.append(Start, Next);
    } else {
      Shown +=
          "<U+" + llvm::utohexstr(Code, false, Code > 0xFFFF ? 0 : 4) + ">";
    }
  }
  return Shown;
}

size_t displayWidth(llvm::StringRef Text) {
  return std::max(0, llvm::sys::unicode::columnWidthUTF8(printable(Text)));
}

std::string countOf(uint64_t Count, llvm::StringRef Noun) {
  return std::to_string(Count) + " " + Noun.str() + (Count == 1 ? "" : "s");
}

void writeWrapped(llvm::StringRef Text, unsigned Indent,
                  llvm::raw_ostream &OS) {
  constexpr size_t LineWidth = 90;
  llvm::SmallVector<llvm::StringRef> Words;
  llvm::SplitString(Text, Words);
  std::string Line;
  for (llvm::StringRef Word : Words) {
    if (!Line.empty() &&
        Indent + displayWidth(Line) + 1 + displayWidth(Word) > LineWidth)
      OS.indent(Indent) << std::exchange(Line, "") << '\n';
    Line += (Line.empty() ? "" : " ") + printable(Word);
  }
  OS.indent(Indent) << Line << '\n';
}

void Table::add(std::vector<std::string> Cells) {
  Cells.resize(Alignments.size());
  Rows.push_back(std::move(Cells));
}

void Table::write(llvm::raw_ostream &OS, unsigned Indent) const {
  std::vector<size_t> Widths(Alignments.size());
  for (const std::vector<std::string> &Row : Rows)
    for (auto [Width, Cell] : llvm::zip_equal(Widths, Row))
      Width = std::max(Width, displayWidth(Cell));

  for (const std::vector<std::string> &Row : Rows) {
    std::string Line(Indent, ' ');
    for (auto [Width, Cell, Side] : llvm::zip_equal(Widths, Row, Alignments)) {
      if (Width == 0)
        continue;
      std::string Fill(Width - displayWidth(Cell), ' ');
      Line += Side == 'r' ? Fill + printable(Cell) : printable(Cell) + Fill;
      Line += "  ";
    }
    OS << llvm::StringRef(Line).rtrim(' ') << '\n';
  }
}

} // namespace awaitlens
