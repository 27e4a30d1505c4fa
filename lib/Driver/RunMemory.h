// Results of units, kept in a process that runs them more than once.
#ifndef AWAITLENS_DRIVER_RUNMEMORY_H
#define AWAITLENS_DRIVER_RUNMEMORY_H

#include "Driver/Cache.h"
#include <functional>

namespace awaitlens {

/// Holds the latest result of each unit, so it does not grow with the edits.
class RunMemory {
public:
  struct Entry {
    UnitRecord Record;
    /// A digest of those edits that the unit saw. Empty for none.
    std::string Edits;
  };

  /// Null if there is none. The disk may have changed since.
  const Entry *find(const PlannedUnit &Unit) const;
  void keep(const PlannedUnit &Unit, Entry Kept);
  void clear() { Entries.clear(); }

  /// Is given each entry that is kept, in the form that adopt takes in another
  /// process.
  std::function<void(llvm::StringRef)> Share;
  void adopt(llvm::StringRef Shared);

private:
  std::map<std::string, Entry> Entries;
};

} // namespace awaitlens

#endif
