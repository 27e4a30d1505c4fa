// Notices that files change, come or go. Not every editor would say so.
#ifndef AWAITLENS_LSP_FILEWATCH_H
#define AWAITLENS_LSP_FILEWATCH_H

#include "llvm/Support/Chrono.h"
#include "llvm/Support/FileSystem.h"
#include <map>

namespace awaitlens {

class FileWatch {
public:
  void add(const std::string &Path) {
    if (!Stamps.contains(Path))
      Stamps[Path] = stampOf(Path);
  }

  /// Since the last call, or since it was added.
  bool hasChanged() {
    bool Any = false;
    for (auto &[Path, Stamp] : Stamps) {
      auto Now = stampOf(Path);
      Any |= std::exchange(Stamp, Now) != Now;
    }
    return Any;
  }

private:
  using Stamp = std::optional<
      std::tuple<llvm::sys::TimePoint<>, uint64_t, llvm::sys::fs::UniqueID>>;

  static Stamp stampOf(const std::string &Path) {
    llvm::sys::fs::file_status Found;
    if (llvm::sys::fs::status(Path, Found))
      return std::nullopt;
    return std::tuple(Found.getLastModificationTime(), Found.getSize(),
                      Found.getUniqueID());
  }

  std::map<std::string, Stamp> Stamps;
};

} // namespace awaitlens

#endif
