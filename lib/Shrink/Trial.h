// One compilation of a unit, with some edits in place.
#ifndef AWAITLENS_SHRINK_TRIAL_H
#define AWAITLENS_SHRINK_TRIAL_H

#include "Frontend/AnalyseUnit.h"
#include "Shrink/Edit.h"
#include "Shrink/Meaning.h"
#include <set>

namespace awaitlens {

/// 0 unless a compiler laid the frame out.
uint64_t measuredSize(const Coroutine &Subject);

struct Compiled {
  Coroutine Value;
  /// Empty outside the files that may be edited.
  Meaning Does;
  /// The warnings within it.
  std::vector<CompilerDiagnostic> Diagnostics;
};

struct Trial {
  Unit Analysed;
  /// In source order, without those that an edit can make. So those of any two
  /// trials correspond by index.
  std::vector<Compiled> Coroutines;
  std::vector<Location> Errors;
  size_t ProvenFindings = 0;

  bool compiles() const { return Analysed.Status == UnitStatus::Ok; }
};

/// What the trials of one unit have in common.
struct TrialUnit {
  const UnitCommand &Command;
  AnalysisOptions Options;
  /// The files that may be edited, and any others that differ from the disk.
  SourceTexts Sources;
  /// It has read none of Sources.
  std::optional<Preamble> Start;
  /// Coroutines that an analysis of this unit has measured without edits, by
  /// their symbols.
  llvm::StringMap<const Coroutine *> Audited;
};

/// Is given a coroutine, and its index in Trial::Coroutines.
using IsMeasured = llvm::function_ref<bool(size_t, const Coroutine &)>;

/// Only what Matters is optimised, which is most of the cost.
/// Inspect sees the coroutines while their AST is alive.
Trial compileWith(const TrialUnit &Subject,
                  const std::vector<const Edit *> &Edits, IsMeasured Matters,
                  llvm::function_ref<void(const Extraction &)> Inspect = {});

/// The first trial. It takes away a preamble with which the unit fails.
Trial compileUnedited(
    TrialUnit &Subject, IsMeasured Matters,
    llvm::function_ref<void(const Extraction &)> Inspect = {});

/// Where After, which has the edits, differs from Before in a way that edits of
/// this kind must not: in its meaning, or by a new warning.
std::optional<Location> findHarm(const Compiled &Before, const Compiled &After,
                                 bool MustBeSafe);

} // namespace awaitlens

#endif
