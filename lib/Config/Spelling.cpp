#include "Config/Spelling.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/CheckedArithmetic.h"

namespace awaitlens {

std::string unknownName(llvm::StringRef Noun, llvm::StringRef Name,
                        llvm::ArrayRef<llvm::StringRef> Valid) {
  Name = Name.take_front(200);
  // Without replacements, "lock" is nearer to a long name that contains it
  // than to a short one that does not.
  auto Distance = [&](llvm::StringRef Candidate) {
    return std::pair(
        !Candidate.contains_insensitive(Name),
        Name.edit_distance_insensitive(Candidate, /*AllowReplacements=*/false));
  };
  llvm::StringRef Nearest =
      *llvm::min_element(Valid, [&](llvm::StringRef A, llvm::StringRef B) {
        return Distance(A) < Distance(B);
      });
  return ("unknown " + Noun + " '" + Name + "'; did you mean '" + Nearest +
          "'?")
      .str();
}

llvm::Expected<Rule> parseRule(llvm::StringRef Name) {
  Name.consume_front(RulePrefix);
  if (std::optional<Rule> Known = fromName<Rule>(Name))
    return *Known;
  return llvm::createStringError(unknownName("rule", Name, namesOf<Rule>()));
}

llvm::Expected<uint64_t> parseByteCount(llvm::StringRef Text,
                                        uint64_t BareUnit) {
  llvm::StringRef Rest = Text.trim();
  uint64_t Count = 0;
  if (!Rest.consumeInteger(10, Count)) {
    uint64_t Scale = llvm::StringSwitch<uint64_t>(Rest.ltrim())
                         .Case("", BareUnit)
                         .CaseLower("b", 1)
                         .CasesLower({"k", "kb", "kib"}, 1 << 10)
                         .CasesLower({"m", "mb", "mib"}, 1 << 20)
                         .CasesLower({"g", "gb", "gib"}, 1 << 30)
                         .Default(0);
    if (auto Bytes = llvm::checkedMulUnsigned(Count, Scale); Bytes && Scale)
      return *Bytes;
  }
  return llvm::createStringError(
      "'" + Text + "' is no size: expected one like 1020, 4KiB or 512M");
}

} // namespace awaitlens
