// Text for a terminal: escaped, measured, wrapped and set in columns.
#ifndef AWAITLENS_REPORT_TERMINAL_H
#define AWAITLENS_REPORT_TERMINAL_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/raw_ostream.h"
#include <vector>

namespace awaitlens {

/// Spells control characters as <U+001B> and stray bytes as <E9>, as Clang
/// does, so that a user's text cannot move the cursor or begin a line.
std::string printable(llvm::StringRef Text);

/// The columns that printable(Text) takes.
size_t displayWidth(llvm::StringRef Text);

/// "1 byte", "2 bytes"
std::string countOf(uint64_t Count, llvm::StringRef Noun);

/// Writes a paragraph, broken at spaces, with each line indented.
void writeWrapped(llvm::StringRef Text, unsigned Indent, llvm::raw_ostream &OS);

class Table {
public:
  /// One letter for each column: 'l' aligns it left, 'r' right.
  explicit Table(llvm::StringRef Alignments) : Alignments(Alignments) {}

  /// Cells that are left out at the end are empty.
  void add(std::vector<std::string> Cells);
  bool empty() const { return Rows.empty(); }
  void write(llvm::raw_ostream &OS, unsigned Indent = 0) const;

private:
  std::string Alignments;
  std::vector<std::vector<std::string>> Rows;
};

} // namespace awaitlens

#endif
