// Named entries on the disk, under a limit on their size.
#ifndef AWAITLENS_DRIVER_CACHEFOLDER_H
#define AWAITLENS_DRIVER_CACHEFOLDER_H

#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

namespace awaitlens {

/// One file for each entry. Each is replaced in one step, so runs share a
/// folder without a lock.
class CacheFolder {
public:
  explicit CacheFolder(std::string Path) : Path(std::move(Path)) {}

  struct Entry {
    std::unique_ptr<llvm::MemoryBuffer> File;
    llvm::StringRef Bytes;
  };
  /// Either stays whole if the entry is replaced or removed.
  enum class Access { Copy, Map };
  std::optional<Entry> read(llvm::StringRef Key, Access How) const;
  llvm::Error write(llvm::StringRef Key, llvm::StringRef Bytes) const;
  /// Keeps it from being pruned soon.
  void markUsed(llvm::StringRef Key) const;
  /// Makes the folder if need be.
  bool isWritable() const;

  /// Removes the entries that were used longest ago, down to the limit.
  void prune(uint64_t MaxBytes) const;
  uint64_t size() const;

private:
  std::string fileOf(llvm::StringRef Key) const;

  std::string Path;
};

} // namespace awaitlens

#endif
