#include "Frontend/LeadingIncludes.h"

#include "Model/Location.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace awaitlens {

std::vector<StringRef> leadingIncludes(StringRef Text) {
  LangOptions Language;
  Language.CPlusPlus = Language.LineComment = true;
  Lexer Raw(SourceLocation(), Language, Text.begin(), Text.begin(), Text.end());
  auto Lex = [&] {
    Token Next;
    Raw.LexFromRawLexer(Next);
    return Next;
  };
  std::vector<StringRef> Names;
  for (Token Next = Lex(); Next.is(tok::hash);) {
    Next = Lex();
    if (Next.isAtStartOfLine() || Next.isNot(tok::raw_identifier) ||
        Next.getRawIdentifier() != "include")
      break;
    Raw.LexIncludeFilename(Next);
    if (Next.isAtStartOfLine() || Next.isNot(tok::header_name) ||
        Next.needsCleaning())
      break;
    StringRef Name(Next.getLiteralData(), Next.getLength());
    Next = Lex();
    // Whether a trigraph continues a comment depends on the flags.
    bool IsUnsure =
        StringRef(Text.begin(), Name.end() - Text.begin()).contains("?\?/");
    // The sources of a unity build are what gets edited.
    if ((!Next.isAtStartOfLine() && Next.isNot(tok::eof)) || IsUnsure ||
        isCxxSource(Name.drop_front().drop_back()))
      break;
    Names.push_back(Name);
  }
  return Names;
}

} // namespace awaitlens
