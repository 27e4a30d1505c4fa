// Lists of rule globs, as in --checks and in NOLINT comments.
#ifndef AWAITLENS_POLICY_CHECKGLOBS_H
#define AWAITLENS_POLICY_CHECKGLOBS_H

#include "Model/Finding.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace awaitlens {

struct CheckGlob {
  std::string Pattern;
  /// It began with '-'.
  bool Negative = false;

  bool operator==(const CheckGlob &) const = default;
  /// The rule's name counts with and without its prefix.
  bool matches(Rule Kind) const;
  /// When it matches no rule, says so and gives the nearest.
  std::optional<std::string> mistake() const;
};

/// Splits at commas and newlines.
std::vector<CheckGlob> parseCheckGlobs(llvm::StringRef List);

/// What the last glob that matches says. Absent when none does.
std::optional<bool> isEnabledBy(llvm::ArrayRef<CheckGlob> Globs, Rule Kind);

} // namespace awaitlens

#endif
