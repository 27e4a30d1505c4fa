// Splitting a run, and checking that its parts make a whole again.
#ifndef AWAITLENS_DRIVER_SHARDS_H
#define AWAITLENS_DRIVER_SHARDS_H

#include "Driver/Plan.h"
#include "Model/Result.h"
#include <map>

namespace awaitlens {

/// Takes "K/N".
std::optional<Shard> parseShard(llvm::StringRef Text);

/// Leaves in the plan only the units of Part, and sets Part.Run.
void keepShard(Plan &Planned, const RuleSettings &Settings, Shard &Part);

/// The files that a merge has read so far.
class ShardRoll {
public:
  /// Fails if File, which holds Read, does not belong with the others.
  llvm::Error add(const std::string &File, const Result &Read);
  /// Names the missing shards.
  llvm::Error checkComplete() const;

private:
  llvm::Error addProvenance(const std::string &File, const Result &Read);
  llvm::Error addShard(const std::string &File,
                       const std::optional<Shard> &Part);

  /// Each with the first file that had it.
  std::optional<std::pair<std::string, std::string>> Release;
  std::map<std::string, std::pair<std::string, std::string>> DigestOfSource;
  std::string FirstFile;
  /// Without its findings.
  std::optional<Shard> First;
  std::map<unsigned, std::string> FileOfShard;
};

} // namespace awaitlens

#endif
