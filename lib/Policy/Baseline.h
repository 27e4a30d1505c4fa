// The findings that a project has accepted for now.
#ifndef AWAITLENS_POLICY_BASELINE_H
#define AWAITLENS_POLICY_BASELINE_H

#include "Model/Finding.h"
#include "Report/SourceFiles.h"
#include "llvm/Support/Error.h"

namespace awaitlens {

inline constexpr unsigned CurrentBaselineVersion = 1;

/// Excuses one finding with the same rule, file, function and subject.
struct BaselineEntry {
  std::string File;
  std::string Function;
  /// By name, so that an entry for a later release's rule is merely unused.
  std::string RuleName;
  std::string Subject;
  /// The source line. It only decides which of several alike is the new one.
  std::string Code;
  /// When present, it excuses no other overload, and no larger frame.
  std::optional<std::string> Signature;
  std::optional<uint64_t> Bytes;

  auto operator<=>(const BaselineEntry &) const = default;
  static void fields(auto &Self, auto &&Visit) {
    Visit("rule", Self.RuleName);
    Visit("file", Self.File);
    Visit("function", Self.Function);
    Visit("subject", Self.Subject);
    Visit("code", Self.Code);
    Visit("signature", Self.Signature);
    Visit("bytes", Self.Bytes);
  }
};

struct Baseline {
  unsigned Version = CurrentBaselineVersion;
  std::vector<BaselineEntry> Entries;

  static void fields(auto &Self, auto &&Visit) {
    Visit("baseline_version", Self.Version);
    Visit("findings", Self.Entries);
  }
};

/// --write-baseline, of the selected findings.
void writeBaseline(llvm::ArrayRef<Finding> Findings, SourceFiles &Sources,
                   llvm::raw_ostream &OS);

/// --baseline. Errors begin with Path.
llvm::Expected<Baseline> readBaseline(llvm::StringRef Path);

/// Removes the findings that Accepted excuses, and returns their number.
unsigned applyBaseline(const Baseline &Accepted, std::vector<Finding> &Findings,
                       SourceFiles &Sources);

} // namespace awaitlens

#endif
