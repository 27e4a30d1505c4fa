#include "Shrink/Rewriter.h"

#include "llvm/ADT/StringExtras.h"

namespace awaitlens {
namespace {

using llvm::StringRef;

/// Indents every line but the first and the empty ones.
std::string indented(StringRef Lines, StringRef Step) {
  // There, white space at the start of a line is part of a string.
  if (Lines.contains("R\"") || Lines.contains("\\\n") || Lines.contains("\\\r"))
    return Lines.str();
  std::string New;
  for (char Each : Lines) {
    if (New.ends_with('\n') && !StringRef("\r\n#").contains(Each))
      New += Step;
    New += Each;
  }
  return New;
}

} // namespace

unsigned Rewriter::lineStart(unsigned Offset) const {
  return Text.rfind('\n', Offset) + 1;
}

StringRef Rewriter::restOfLine(unsigned Offset) const {
  return Text.slice(Offset, Text.find_first_of("\r\n", Offset));
}

std::string Rewriter::lineEnd(unsigned Offset) const {
  size_t Newline = Text.find('\n', Offset);
  if (Newline == StringRef::npos)
    Newline = Text.rfind('\n');
  return Text.take_front(Newline).ends_with("\r") ? "\r\n" : "\n";
}

std::string Rewriter::indentation(unsigned Offset) const {
  unsigned Start = lineStart(Offset);
  return Text.slice(Start, Text.find_first_not_of(" \t", Start)).str();
}

bool Rewriter::startsLine(unsigned Offset) const {
  return lineStart(Offset) + indentation(Offset).size() == Offset;
}

Span Rewriter::withComment(Span Statement) const {
  StringRef Rest = restOfLine(Statement.End);
  if (Rest.ltrim().starts_with("//") && !Rest.ends_with("\\"))
    Statement.End += Rest.size();
  return Statement;
}

Replacement Rewriter::remove(Span Statement) const {
  StringRef Rest = restOfLine(Statement.End);
  if (startsLine(Statement.Begin) && Rest.trim().empty())
    return {{lineStart(Statement.Begin),
             unsigned(Text.find('\n', Statement.End) + 1)}};
  Statement.End += Rest.size() - Rest.ltrim().size();
  return {Statement};
}

Replacement Rewriter::insertBefore(unsigned Statement, StringRef New) const {
  return {{Statement, Statement},
          New.str() + lineEnd(Statement) + indentation(Statement)};
}

Replacement Rewriter::insertAfter(Span Statements, unsigned Opening,
                                  StringRef New) const {
  return {{Statements.End, Statements.End},
          lineEnd(Statements.End) + indentation(Opening) + New.str()};
}

Replacement Rewriter::enclose(Span Statements, unsigned Opening,
                              const Enclosure &Around) const {
  Statements = withComment(Statements);
  std::string Inside = rewritten(Text, Statements, Around.Changes);
  std::string Indent = indentation(Statements.Begin);
  std::string Outer = indentation(Opening);
  std::string Step = Indent.size() > Outer.size() ? Indent.substr(Outer.size())
                     : Indent.ends_with('\t')     ? "\t"
                                                  : "  ";
  std::string Break = lineEnd(Statements.Begin) + Indent;
  std::string New = Around.Open;
  for (StringRef Part :
       {StringRef(Around.First), StringRef(Inside), StringRef(Around.Last)})
    if (!Part.empty())
      New += Break + Step + indented(Part, Step);
  return {Statements, New + Break + Around.Close};
}

Replacement Rewriter::braceCase(Span Label, unsigned End) const {
  Span Statements = withComment({Label.End, End});
  return {Statements, " {" + text(Statements).str() + lineEnd(End) +
                          indentation(Label.Begin) + "}"};
}

} // namespace awaitlens
