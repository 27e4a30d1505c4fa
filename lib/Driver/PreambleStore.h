// Preambles, and the weights of includes, kept between runs.
#ifndef AWAITLENS_DRIVER_PREAMBLESTORE_H
#define AWAITLENS_DRIVER_PREAMBLESTORE_H

#include "Driver/CacheFolder.h"
#include "Driver/ObservedFileSystem.h"
#include "Frontend/Preamble.h"

namespace awaitlens {

struct PreambleRecord {
  /// Empty for weights, and where no preamble can be made.
  llvm::StringRef Ast;
  /// What it rests on, packed.
  llvm::StringRef Observations;
  /// PreambleNotes or IncludeWeights as JSON, packed.
  llvm::StringRef Notes;

  std::string encode() const;
  /// Absent if its notes cannot be read.
  std::optional<Preamble> preamble() const;
};

class PreambleStore {
public:
  /// CachePath and CacheBytes are those of the whole cache.
  PreambleStore(const std::string &CachePath, uint64_t CacheBytes,
                ObservationChecker &Disk);

  /// Null unless all that it read is unchanged. It lives as long as the store,
  /// and a child of this process can read it.
  const PreambleRecord *find(const std::string &Key);
  /// Encoded is a record's.
  llvm::Error store(const std::string &Key, llvm::StringRef Encoded);
  bool isWritable() const { return Folder.isWritable(); }
  /// Returns the bytes that are left in it.
  uint64_t prune() const;

  /// A preamble is as large as a thousand results, and must not push out all.
  const uint64_t MaxBytes;

private:
  struct Opened {
    std::unique_ptr<llvm::MemoryBuffer> File;
    PreambleRecord Record;
  };
  std::optional<Opened> open(const std::string &Key) const;

  CacheFolder Folder;
  ObservationChecker &Disk;
  std::map<std::string, std::optional<Opened>> Known;
};

} // namespace awaitlens

#endif
