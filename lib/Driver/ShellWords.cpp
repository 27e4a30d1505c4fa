#include "Driver/ShellWords.h"

#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace awaitlens {

/// LLVM's tokeniser follows GCC's response files, where a backslash also
/// escapes inside single quotes, and every letter inside double ones.
static std::string takeWord(StringRef &Rest) {
  std::string Word;
  char Quote = 0;
  for (; !Rest.empty(); Rest = Rest.drop_front()) {
    char Letter = Rest.front();
    if (!Quote && (llvm::isSpace(Letter) || StringRef(";&|").contains(Letter)))
      break;
    bool Escapes =
        Letter == '\\' && Rest.size() > 1 &&
        (!Quote || (Quote == '"' && StringRef("$`\"\\\n").contains(Rest[1])));
    if (Escapes) {
      Rest = Rest.drop_front();
      if (Rest.front() != '\n')
        Word += Rest.front();
    } else if (Quote ? Letter == Quote : Letter == '\'' || Letter == '"') {
      Quote = Quote ? '\0' : Letter;
    } else {
      Word += Letter;
    }
  }
  return Word;
}

std::vector<std::vector<std::string>> splitShellLine(StringRef Line) {
  std::vector<std::vector<std::string>> Commands(1);
  while (!(Line = Line.ltrim()).empty()) {
    if (Line.consume_front("\\\n"))
      continue;
    if (Line.consume_front(";") || Line.consume_front("&") ||
        Line.consume_front("|"))
      Commands.emplace_back();
    else
      Commands.back().push_back(takeWord(Line));
  }
  std::erase(Commands, std::vector<std::string>());
  return Commands;
}

} // namespace awaitlens
