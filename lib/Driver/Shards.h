// Splitting a run, and checking that its parts make a whole again.
#ifndef AWAITLENS_DRIVER_SHARDS_H
#define AWAITLENS_DRIVER_SHARDS_H

#include "Driver/Plan.h"
#include "Model/Result.h"
#include <map>

namespace awaitlens {

/// Takes "K/N".
std::optional<Shard> parseShard(llvm::StringRef Text);

/// Leaves in Units only those of Part, and sets Part.Run.
void keepShard(std::vector<PlannedUnit> &Units, const RuleSettings &Settings,
               Shard &Part);

/// The files that a merge has read so far.
class ShardRoll {
public:
  /// Fails if File does not belong with the others. Part is absent for a whole
  /// result.
  llvm::Error add(const std::string &File, const std::optional<Shard> &Part);
  /// Names the missing shards.
  llvm::Error checkComplete() const;

private:
  std::string FirstFile;
  /// Without its findings.
  std::optional<Shard> First;
  std::map<unsigned, std::string> FileOfShard;
};

} // namespace awaitlens

#endif
