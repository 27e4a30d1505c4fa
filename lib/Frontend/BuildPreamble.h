// Parses leading includes, and writes them as a preamble.
#ifndef AWAITLENS_FRONTEND_BUILDPREAMBLE_H
#define AWAITLENS_FRONTEND_BUILDPREAMBLE_H

#include "Frontend/Preamble.h"
#include "Model/UnitRequest.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace awaitlens {

struct BuiltPreamble {
  llvm::SmallVector<char, 0> Ast;
  PreambleNotes Notes;
};

/// Absent if the includes do not compile alone, or if a unit could get another
/// result with the preamble than without. It frees nothing, so call it in a
/// process that ends soon.
std::optional<BuiltPreamble>
buildPreamble(const UnitCommand &Command, const AnalysisOptions &Options,
              llvm::ArrayRef<std::string> Includes,
              const llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> &Files);

} // namespace awaitlens

#endif
