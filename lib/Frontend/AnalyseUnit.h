// Analyses one translation unit in this process.
#ifndef AWAITLENS_FRONTEND_ANALYSEUNIT_H
#define AWAITLENS_FRONTEND_ANALYSEUNIT_H

#include "Frontend/Preamble.h"
#include "Model/Result.h"
#include "Model/UnitRequest.h"
#include "llvm/ADT/IntrusiveRefCntPtr.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace awaitlens {

struct Extraction;

struct CompilerDiagnostic {
  Location Where;
  /// The flag of a warning. Empty for an error.
  std::string Flag;
};

struct AnalysedUnit {
  Result Document;
  /// The same files may give another result later.
  bool ReadsClock = false;
  /// Empty unless AnalysisOptions::ListsDiagnostics is set.
  std::vector<CompilerDiagnostic> Diagnostics;
};

/// The callbacks see the coroutines while the AST is alive.
struct UnitHooks {
  /// Gives the symbols whose frames matter. The others may have estimates, or
  /// none.
  llvm::function_ref<std::vector<std::string>(const Extraction &)> Choose;
  /// Runs when they have their frames.
  llvm::function_ref<void(Extraction &)> Inspect;
};

/// Clang reads only through Files, whose working directory is set to the
/// command's. The result has one unit, which is failed, with the compiler's
/// diagnostics, if it does not compile.
///
/// GCC is another process and reads the disk, except that it is given a copy
/// of each file whose content in Files differs from the disk's. What it read is
/// then read through Files too.
AnalysedUnit
analyseUnit(const UnitCommand &Command, const AnalysisOptions &Options,
            const llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> &Files,
            UnitHooks Hooks = {});

/// The same result, from a preamble whose files have not changed and have no
/// edits in Files. It fails if that does not fit. Its errors may name the
/// preamble, so they are not for users. Files is asked only what the preamble
/// does not tell, and no warning within the preamble is listed.
AnalysedUnit
analyseUnitFrom(const Preamble &Start, const UnitCommand &Command,
                const AnalysisOptions &Options,
                const llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> &Files,
                UnitHooks Hooks = {});

} // namespace awaitlens

#endif
