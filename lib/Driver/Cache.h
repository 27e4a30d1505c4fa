// Results of units, kept between runs.
#ifndef AWAITLENS_DRIVER_CACHE_H
#define AWAITLENS_DRIVER_CACHE_H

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

/// Compresses Text.
std::string pack(llvm::StringRef Text);
llvm::Expected<std::string> unpack(llvm::StringRef Packed);

/// One file for each unit. Each is replaced in one step and carries a checksum,
/// so runs share a folder without a lock.
class Cache {
public:
  Cache(std::string Folder, uint64_t MaxBytes);

  /// Present if nothing that the unit read has changed.
  std::optional<UnitRecord> find(const PlannedUnit &Unit);
  llvm::Error store(const PlannedUnit &Unit, const UnitRecord &Record);
  /// Removes the entries that were used longest ago, down to the limit.
  void prune() const;

private:
  std::string keyOf(const PlannedUnit &Unit) const;

  std::string Folder;
  uint64_t MaxBytes;
  /// The tool's build and the environment.
  std::string Setting;
  ObservationChecker Checker;
};

} // namespace awaitlens

#endif
