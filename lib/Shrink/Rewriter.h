// Replacements that follow a file's own indentation and line ends.
#ifndef AWAITLENS_SHRINK_REWRITER_H
#define AWAITLENS_SHRINK_REWRITER_H

#include "Shrink/Edit.h"
#include "llvm/ADT/StringRef.h"

namespace awaitlens {

/// What to put around some statements.
struct Enclosure {
  std::string Open;
  std::string Close;
  /// Statements to add inside, before and after the others.
  std::string First;
  std::string Last;
  /// Sorted changes to the enclosed text.
  std::vector<Replacement> Changes;
};

class Rewriter {
public:
  explicit Rewriter(llvm::StringRef Text) : Text(Text) {}

  llvm::StringRef text() const { return Text; }
  llvm::StringRef text(Span Part) const {
    return Text.slice(Part.Begin, Part.End);
  }
  /// With the `//` comment that ends its line, if there is one.
  Span withComment(Span Statement) const;

  Replacement remove(Span Statement) const;
  Replacement insertBefore(unsigned Statement, llvm::StringRef New) const;
  /// On a line of its own, indented as that of Opening.
  Replacement insertAfter(Span Statements, unsigned Opening,
                          llvm::StringRef New) const;
  /// Opening is on the line that opens the statements' block.
  Replacement enclose(Span Statements, unsigned Opening,
                      const Enclosure &Around) const;
  /// Label runs from `case` to the colon.
  Replacement braceCase(Span Label, unsigned End) const;

private:
  unsigned lineStart(unsigned Offset) const;
  /// Up to the line end, without it.
  llvm::StringRef restOfLine(unsigned Offset) const;
  std::string lineEnd(unsigned Offset) const;
  std::string indentation(unsigned Offset) const;
  bool startsLine(unsigned Offset) const;

  llvm::StringRef Text;
};

} // namespace awaitlens

#endif
