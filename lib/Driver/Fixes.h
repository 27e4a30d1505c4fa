// Keeps those repairs of findings that are shown to work.
#ifndef AWAITLENS_DRIVER_FIXES_H
#define AWAITLENS_DRIVER_FIXES_H

#include "Model/UnitRequest.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace awaitlens {

/// Analyses the program as it would be with these files. Absent if it no longer
/// compiles. It may leave out the findings of units that read none of them.
using FixTrial = llvm::function_ref<std::optional<std::vector<Finding>>(
    const SourceTexts &)>;

/// The files to which findings' places refer.
struct FixableSources {
  std::string Root;
  /// These stand in place of the disk's.
  const SourceTexts &Unsaved;
};

/// Whether its rule has mechanical repairs.
bool mayHaveFix(const Finding &Found);

/// Gives each of Findings the first of its Proposals with which it is gone, and
/// no other appears. Before has all findings, however they were selected.
void chooseFixes(std::vector<Finding> &Findings, std::vector<Finding> Proposals,
                 llvm::ArrayRef<Finding> Before, const FixableSources &Files,
                 FixTrial Try);

struct FixedSources {
  SourceTexts Original, Edited;
};

/// With the fixes of the findings. One that overlaps an earlier one is taken
/// from its finding.
llvm::Expected<FixedSources> applyFixes(llvm::MutableArrayRef<Finding> Findings,
                                        const FixableSources &Files);

/// Whether the fixes of these findings work together.
bool fixesWork(std::vector<Finding> Findings, llvm::ArrayRef<Finding> Before,
               const FixableSources &Files, FixTrial Try);

} // namespace awaitlens

#endif
