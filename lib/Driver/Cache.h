// Results of units, kept between runs.
#ifndef AWAITLENS_DRIVER_CACHE_H
#define AWAITLENS_DRIVER_CACHE_H

#include "Driver/CacheFolder.h"
#include "Driver/ObservedFileSystem.h"
#include "Driver/Plan.h"

namespace awaitlens {

/// What a worker hands back, and what the cache keeps.
struct UnitRecord {
  /// What the result rests on, packed.
  std::string Observations;
  /// A UnitOutline as JSON, packed.
  std::string Outline;
  /// A Result as JSON, packed.
  std::string Packed;
  /// Whether the same files would give the same result again.
  bool IsRepeatable = false;

  std::string encode() const;
  /// Absent when Bytes is damaged.
  static std::optional<UnitRecord> decode(llvm::StringRef Bytes);
};

/// One entry for each unit.
class Cache {
public:
  Cache(std::string Path, ObservationChecker &Disk)
      : Folder(std::move(Path)), Disk(Disk) {}

  /// Present if nothing that the unit read has changed.
  std::optional<UnitRecord> find(const PlannedUnit &Unit);
  /// Whether it has an entry, which only a change of its own file outdates.
  bool isOnlySourceChanged(const PlannedUnit &Unit);
  llvm::Error store(const PlannedUnit &Unit, const UnitRecord &Record);

private:
  std::optional<UnitRecord> read(llvm::StringRef Key) const;

  CacheFolder Folder;
  ObservationChecker &Disk;
};

} // namespace awaitlens

#endif
