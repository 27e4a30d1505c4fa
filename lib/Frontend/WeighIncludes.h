// Tells from the preprocessor alone what a preamble would save.
#ifndef AWAITLENS_FRONTEND_WEIGHINCLUDES_H
#define AWAITLENS_FRONTEND_WEIGHINCLUDES_H

#include "Model/UnitRequest.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace awaitlens {

/// The first so many includes of a unit, with its forced headers.
struct IncludeWeight {
  /// With no macro expanded.
  uint64_t Tokens = 0;
  bool MentionsHandle = false;
  /// The real paths of the files that the last of these includes adds.
  std::vector<std::string> Files;

  static void fields(auto &Self, auto &&Visit) {
    Visit("tokens", Self.Tokens);
    Visit("mentions_handle", Self.MentionsHandle);
    Visit("files", Self.Files);
  }
};

/// One for each count of Includes, from none to all. Empty if no preamble can
/// be made of them.
std::vector<IncludeWeight>
weighIncludes(const UnitCommand &Command, llvm::ArrayRef<std::string> Includes,
              const llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> &Files);

} // namespace awaitlens

#endif
