// Gives each unit the best preamble there is, after building those that pay.
#ifndef AWAITLENS_DRIVER_PREAMBLES_H
#define AWAITLENS_DRIVER_PREAMBLES_H

#include "Driver/PreambleStore.h"
#include "Driver/Run.h"

namespace awaitlens {

struct PreambleRequest {
  const PlannedUnit *Unit = nullptr;
  /// It is parsed even if it is plain.
  bool IsNeeded = false;
  /// How often it is expected to be parsed before its headers change.
  unsigned Parses = 1;
};

struct ProvidedPreambles {
  /// One for each request, or null.
  std::vector<const PreambleRecord *> Records;
  size_t Built = 0;
  /// Whether the store has grown.
  bool HasStored = false;
  /// Why it could not.
  std::optional<std::string> Error;
};

/// A preamble holds what is on the disk, so a unit gets none that has read a
/// file which the unit or the run has an edit for.
ProvidedPreambles providePreambles(llvm::ArrayRef<PreambleRequest> Requests,
                                   PreambleStore &Store,
                                   const RunOptions &Options);

/// Brings the preambles, and then the results, within the cache's limit.
void pruneCache(const PreambleStore &Store, const RunOptions &Options);

} // namespace awaitlens

#endif
