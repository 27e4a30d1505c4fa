// Which findings a run reports, and how severe they are.
#ifndef AWAITLENS_POLICY_POLICY_H
#define AWAITLENS_POLICY_POLICY_H

#include "Config/ConfigFinder.h"
#include "Policy/EditedSources.h"

namespace awaitlens {

struct PolicyOptions {
  /// --checks: clang-tidy's globs, applied after the configuration.
  std::string Checks;
  /// --strict
  bool Strict = false;
};

struct Selection {
  /// In source order, with their severities and fingerprints.
  std::vector<Finding> Findings;
  /// Left out by a NOLINT comment.
  unsigned Suppressed = 0;
  /// Left out, but --strict would show them.
  unsigned Unproven = 0;
  /// Left out by the configuration's `exclude`, or of a rule that was turned
  /// off.
  unsigned Excluded = 0;
  unsigned TurnedOff = 0;
  /// For the standard error, such as a NOLINTBEGIN without its end.
  std::vector<std::string> Warnings;
};

/// Fails on a glob that matches no rule. Call it before a long analysis.
llvm::Error validateChecks(llvm::StringRef Checks);

/// Whether a finding of this rule in Path, which is absolute, would count.
bool isChecked(Rule Kind, llvm::StringRef Path, const Config &Governing,
               llvm::StringRef Checks);

/// Applies --checks, --strict, the configuration that governs each finding's
/// file, and NOLINT comments.
llvm::Expected<Selection> selectFindings(std::vector<Finding> Findings,
                                         const PolicyOptions &Options,
                                         ConfigFinder &Configs,
                                         EditedSources Sources);

/// Sorts the findings and sets their fingerprints. It needs no source, and
/// depends on nothing but the list, so call it again after merging lists.
void assignFingerprints(std::vector<Finding> &Findings);

} // namespace awaitlens

#endif
