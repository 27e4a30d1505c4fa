#include "Policy/NoLint.h"
#include "Config/Spelling.h"
#include "llvm/ADT/StringExtras.h"
#include <climits>

namespace awaitlens {

// Spelled in two parts, or clang-tidy would obey this file's own literals.
static constexpr llvm::StringLiteral Marker = "NO"
                                              "LINT";

/// Without a list in parentheses, a comment is about every rule.
static std::vector<CheckGlob> readGlobs(llvm::StringRef Text) {
  if (!Text.consume_front("(") || !Text.contains(')'))
    return {{"*"}};
  return parseCheckGlobs(Text.split(')').first);
}

NoLintComments::NoLintComments(llvm::StringRef File,
                               llvm::ArrayRef<std::string> Lines) {
  for (auto [Index, Line] : llvm::enumerate(Lines))
    for (size_t At = Line.find(Marker); At != std::string::npos;
         At = Line.find(Marker, At + 1))
      read(llvm::StringRef(Line).drop_front(At + Marker.size()),
           {File.str(), static_cast<unsigned>(Index + 1),
            static_cast<unsigned>(At + 1)});
  for (const Span &Unclosed : Open)
    Warnings.push_back(toString(Unclosed.First) + ": " + Marker.str() +
                       "BEGIN has no matching end, and suppresses nothing");
}

void NoLintComments::read(llvm::StringRef Text, const Location &Where) {
  llvm::StringRef Form = Text.take_while(llvm::isAlpha);
  std::vector<CheckGlob> Globs = readGlobs(Text.drop_front(Form.size()));
  auto AddLine = [&](unsigned Line) {
    Spans.push_back(
        {{Where.File, Line, 0}, {Where.File, Line, UINT_MAX}, Globs});
  };
  if (Form.empty())
    AddLine(Where.Line);
  else if (Form == "NEXTLINE")
    AddLine(Where.Line + 1);
  else if (Form == "BEGIN")
    Open.push_back({Where, Where, Globs});
  else if (Form == "END")
    close(Globs, Where);

  for (const CheckGlob &Glob : Globs)
    if (Glob.Pattern.starts_with(RulePrefix))
      if (std::optional<std::string> Mistake = Glob.mistake())
        Warnings.push_back(toString(Where) + ": " + *Mistake);
}

void NoLintComments::close(const std::vector<CheckGlob> &Globs,
                           const Location &Where) {
  if (Open.empty() || Open.back().Globs != Globs) {
    Warnings.push_back(toString(Where) + ": " + Marker.str() +
                       "END has no matching beginning");
    return;
  }
  Spans.push_back({Open.back().First, Where, Globs});
  Open.pop_back();
}

bool NoLintComments::suppresses(Rule Kind, const Location &Where) const {
  return llvm::any_of(Spans, [&](const Span &Each) {
    return Each.First <= Where && Where <= Each.Last &&
           llvm::any_of(Each.Globs, [&](const CheckGlob &Glob) {
             return !Glob.Negative && Glob.matches(Kind);
           });
  });
}

} // namespace awaitlens
