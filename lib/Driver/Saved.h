// Results that were saved: shards, whole runs, and a compiler plugin's units.
#ifndef AWAITLENS_DRIVER_SAVED_H
#define AWAITLENS_DRIVER_SAVED_H

#include "Model/Result.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace awaitlens {

struct SavedResults {
  /// Merged, and not yet finished. It is a shard only if it was read alone.
  Result Document;
  /// The findings that the files had selected.
  std::vector<Finding> Selected;
  /// All that were read.
  std::vector<std::string> Files;
  /// Whether Document has the findings that were not selected, too.
  bool HasCandidates = false;
  /// It is one whole result, which needs no link.
  bool IsFinished = false;
};

/// Paths are files and folders. With Complete, a missing shard is an error.
/// Root is --root, or empty.
llvm::Expected<SavedResults> readSaved(llvm::ArrayRef<std::string> Paths,
                                       bool Complete, const std::string &Root);

} // namespace awaitlens

#endif
