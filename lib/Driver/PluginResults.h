// Whether the compiler plugin's results are those of the build beside them.
#ifndef AWAITLENS_DRIVER_PLUGINRESULTS_H
#define AWAITLENS_DRIVER_PLUGINRESULTS_H

#include "Model/Result.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace awaitlens {

/// The name of a result is that of its object file, and then this.
inline constexpr llvm::StringLiteral PluginResultSuffix = ".awaitlens.json";

struct BuildFolder {
  std::vector<std::string> Results;
  /// A failed unit for each object file that should have a result and has none.
  std::vector<Unit> Missing;
};

llvm::Expected<BuildFolder> findPluginResults(const std::string &Folder);

/// Digests each source once.
class StalenessCheck {
public:
  /// Root is the checkout. When it is empty, each result's own root is.
  explicit StalenessCheck(std::string Root) : Root(std::move(Root)) {}

  /// Leaves only a failed unit of Read, which is in File, if a source or the
  /// object file is not what the plugin saw. Other results stay as they are.
  void failIfStale(llvm::StringRef File, Result &Read);

private:
  std::optional<std::string> whyStale(llvm::StringRef File, const Result &Read);

  std::string Root;
  std::map<std::string, std::optional<std::string>> Digests;
};

} // namespace awaitlens

#endif
