#include "Driver/CacheFolder.h"

#include "Driver/Output.h"
#include "llvm/Support/CachePruning.h"
#include <utime.h>

using llvm::StringRef;

namespace awaitlens {
namespace fs = llvm::sys::fs;

std::string CacheFolder::fileOf(StringRef Key) const {
  // pruneCache removes only files whose names begin so.
  return Path + "/llvmcache-" + Key.str();
}

std::optional<CacheFolder::Entry> CacheFolder::read(StringRef Key,
                                                    Access How) const {
  auto File = llvm::MemoryBuffer::getFile(fileOf(Key), /*IsText=*/false,
                                          /*RequiresNullTerminator=*/How ==
                                              Access::Copy,
                                          /*IsVolatile=*/How == Access::Copy);
  StringRef Bytes = File ? (*File)->getBuffer() : "";
  if (!Bytes.consume_front(Key))
    return std::nullopt;
  return Entry{std::move(*File), Bytes};
}

llvm::Error CacheFolder::write(StringRef Key, StringRef Bytes) const {
  if (std::error_code Cause = fs::create_directories(Path))
    return llvm::createStringError(Path + ": " + Cause.message());
  return replaceFile(
      fileOf(Key), [&](llvm::raw_ostream &OS) { OS << Key << Bytes; },
      Durability::None);
}

void CacheFolder::markUsed(StringRef Key) const {
  // Pruning goes by the time of access, which many mounts do not keep.
  utime(fileOf(Key).c_str(), nullptr);
}

bool CacheFolder::isWritable() const {
  return !fs::create_directories(Path) && fs::can_write(Path);
}

void CacheFolder::prune(uint64_t MaxBytes) const {
  constexpr std::chrono::days Unused(30);
  // To pruneCache, 0 is no limit.
  llvm::pruneCache(Path, {.Interval = std::chrono::seconds(0),
                          .Expiration = Unused,
                          .MaxSizeBytes = std::max<uint64_t>(MaxBytes, 1)});
}

uint64_t CacheFolder::size() const {
  uint64_t Bytes = 0;
  std::error_code Cause;
  for (fs::directory_iterator Each(Path, Cause), End; !Cause && Each != End;
       Each.increment(Cause))
    if (llvm::ErrorOr<fs::basic_file_status> Status = Each->status())
      Bytes += Status->getSize();
  return Bytes;
}

} // namespace awaitlens
