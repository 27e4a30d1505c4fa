// Names that users type, and what to say when one is wrong.
#ifndef AWAITLENS_CONFIG_SPELLING_H
#define AWAITLENS_CONFIG_SPELLING_H

#include "Model/Finding.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace awaitlens {

/// What clang-tidy, NOLINT comments and diagnostics put before a rule's name.
inline constexpr llvm::StringLiteral RulePrefix = "awaitlens-";

template <typename Enum> std::vector<llvm::StringRef> namesOf() {
  constexpr auto Names = spellings(Enum{});
  return {Names.begin(), Names.end()};
}

/// "unknown key 'rule'; did you mean 'rules'?". Valid is not empty.
std::string unknownName(llvm::StringRef Noun, llvm::StringRef Name,
                        llvm::ArrayRef<llvm::StringRef> Valid);

/// Takes the name with or without RulePrefix.
llvm::Expected<Rule> parseRule(llvm::StringRef Name);

/// As in "1020", "4 KiB" or "2G", all in powers of two. A bare number counts
/// BareUnit bytes.
llvm::Expected<uint64_t> parseByteCount(llvm::StringRef Text,
                                        uint64_t BareUnit = 1);

} // namespace awaitlens

#endif
