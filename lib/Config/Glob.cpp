#include "Config/Glob.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"

namespace awaitlens {

/// Matches two sequences. On a mismatch only the latest wildcard takes more,
/// which is enough and keeps the time quadratic.
static bool matchesSequence(const auto &Pattern, const auto &Text,
                            auto IsWildcard, auto Matches) {
  size_t InPattern = 0;
  size_t InText = 0;
  std::optional<std::pair<size_t, size_t>> Retry;
  while (InText < Text.size()) {
    if (InPattern < Pattern.size() && IsWildcard(Pattern[InPattern])) {
      Retry = {++InPattern, InText};
    } else if (InPattern < Pattern.size() &&
               Matches(Pattern[InPattern], Text[InText])) {
      ++InPattern;
      ++InText;
    } else if (Retry) {
      InPattern = Retry->first;
      InText = ++Retry->second;
    } else {
      return false;
    }
  }
  return llvm::all_of(llvm::drop_begin(Pattern, InPattern), IsWildcard);
}

static llvm::SmallVector<llvm::StringRef> components(llvm::StringRef Path) {
  llvm::SmallVector<llvm::StringRef> Parts;
  Path.split(Parts, '/', /*MaxSplit=*/-1, /*KeepEmpty=*/false);
  llvm::erase(Parts, ".");
  return Parts;
}

bool matchesName(llvm::StringRef Glob, llvm::StringRef Name) {
  return matchesSequence(
      Glob, Name, [](char Letter) { return Letter == '*'; }, std::equal_to());
}

bool matchesPath(llvm::StringRef Glob, llvm::StringRef Path) {
  llvm::SmallVector<llvm::StringRef> Pattern = components(Glob);
  Pattern.push_back("**");
  return matchesSequence(
      Pattern, components(Path),
      [](llvm::StringRef Part) { return Part == "**"; }, matchesName);
}

} // namespace awaitlens
