// Tells from the preprocessor alone whether a unit is worth parsing.
#ifndef AWAITLENS_FRONTEND_PRESCAN_H
#define AWAITLENS_FRONTEND_PRESCAN_H

#include "llvm/Support/VirtualFileSystem.h"
#include <map>

namespace clang {
class CompilerInvocation;
} // namespace clang

namespace awaitlens {

struct PlainUnit {
  /// As UnitOutline::Defines.
  std::vector<std::string> Defines;
  /// As Provenance::Sources.
  std::map<std::string, std::string> Sources;
};

/// Then no unit with this source is plain.
bool mentionsCoroutines(llvm::StringRef Source);

/// Present for a large unit that preprocesses without errors and never mentions
/// std::coroutine_handle or a coroutine keyword. A small unit is always parsed,
/// which costs little and finds its errors.
std::optional<PlainUnit>
scanPlainUnit(const clang::CompilerInvocation &Invocation,
              llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files,
              llvm::StringRef Root);

} // namespace awaitlens

#endif
