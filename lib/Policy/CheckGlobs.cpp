#include "Policy/CheckGlobs.h"
#include "Config/Glob.h"
#include "Config/Spelling.h"
#include "llvm/ADT/StringExtras.h"

namespace awaitlens {

bool CheckGlob::matches(Rule Kind) const {
  std::string Name(nameOf(Kind));
  return matchesName(Pattern, Name) ||
         matchesName(Pattern, RulePrefix.str() + Name);
}

std::optional<std::string> CheckGlob::mistake() const {
  std::vector<llvm::StringRef> Names = namesOf<Rule>();
  for (llvm::StringRef Name : Names)
    if (matches(*fromName<Rule>(Name)))
      return std::nullopt;
  llvm::StringRef Bare = Pattern;
  Bare.consume_front(RulePrefix);
  return unknownName("rule", Bare, Names);
}

std::vector<CheckGlob> parseCheckGlobs(llvm::StringRef List) {
  llvm::SmallVector<llvm::StringRef> Parts;
  llvm::SplitString(List, Parts, ",\n");
  std::vector<CheckGlob> Globs;
  for (llvm::StringRef Part : Parts) {
    Part = Part.trim();
    bool Negative = Part.consume_front("-");
    if (!Part.empty())
      Globs.push_back({Part.ltrim().str(), Negative});
  }
  return Globs;
}

std::optional<bool> isEnabledBy(llvm::ArrayRef<CheckGlob> Globs, Rule Kind) {
  for (const CheckGlob &Glob : llvm::reverse(Globs))
    if (Glob.matches(Kind))
      return !Glob.Negative;
  return std::nullopt;
}

} // namespace awaitlens
