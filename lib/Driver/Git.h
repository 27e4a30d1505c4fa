// How a checkout differs from one of its commits. Git is only read from.
#ifndef AWAITLENS_DRIVER_GIT_H
#define AWAITLENS_DRIVER_GIT_H

#include "llvm/Support/Error.h"
#include <map>
#include <set>

namespace awaitlens {

/// Committed or not. All paths are absolute.
struct Changes {
  /// The earlier text of each file that was edited, deleted or renamed.
  std::map<std::string, std::string> Before;
  /// The files that were not there, but for those that git ignores.
  std::set<std::string> Added;
  /// From the old name to the new one, which is among Added.
  std::map<std::string, std::string> Renamed;
  /// Symbolic links that were something else.
  std::vector<std::string> Relinked;
};

/// Of the checkout that holds Folder, and of its submodules.
llvm::Expected<Changes> readChanges(const std::string &Folder,
                                    const std::string &Revision);

} // namespace awaitlens

#endif
