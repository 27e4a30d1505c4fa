// The text of the files that a result names.
#ifndef AWAITLENS_REPORT_SOURCEFILES_H
#define AWAITLENS_REPORT_SOURCEFILES_H

#include "Model/Location.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include <optional>
#include <vector>

namespace awaitlens {

/// Reads each file once. Not thread-safe.
class SourceFiles {
public:
  /// Relative paths are resolved against Root, which is absolute.
  explicit SourceFiles(std::string Root) : Root(std::move(Root)) {}

  const std::string &root() const { return Root; }
  /// Without their ends; columns index into them. Empty if it cannot be read.
  llvm::ArrayRef<std::string> lines(llvm::StringRef File);
  std::optional<llvm::StringRef> line(const Location &Where);

private:
  std::string Root;
  llvm::StringMap<std::vector<std::string>> Files;
};

} // namespace awaitlens

#endif
