#include "Driver/EditReach.h"

#include "Driver/ObservedFileSystem.h"
#include "Driver/Paths.h"
#include "Model/Identification.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include <set>

namespace awaitlens {
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

EditReach::EditReach(const std::string &Root, const SourceTexts &Edits) {
  for (const auto &[File, Text] : Edits) {
    std::string Real = realPath(pathFrom(Root, File));
    std::string Digest = digestOf(Real) + digestOf(Text);
    Digests[Real] = Digest;
    // Clang does not look for a file whose folder is missing.
    for (llvm::StringRef Folder = path::parent_path(Real);
         !Folder.empty() && !fs::exists(Folder);
         Folder = path::parent_path(Folder))
      Digests[Folder] += Digest;
  }
}

/// As realPath, but each folder is resolved once.
std::string EditReach::resolve(llvm::StringRef Path) {
  if (auto Known = Resolved.find(Path); Known != Resolved.end())
    return Known->second;
  llvm::StringRef Folder = path::parent_path(Path), Name = path::filename(Path);
  std::string Real = Folder.empty() || Name == ".." || fs::is_symlink_file(Path)
                         ? realPath(Path)
                         : pathFrom(resolve(Folder), Name);
  return Resolved[Path] = Real;
}

std::string EditReach::seenBy(llvm::StringRef Observations) {
  if (Digests.empty())
    return "";
  std::set<llvm::StringRef> Seen;
  for (const std::string &Path : observedPaths(Observations))
    if (auto Edit = Digests.find(resolve(Path)); Edit != Digests.end())
      Seen.insert(Edit->second);
  return Seen.empty() ? "" : digestOf(llvm::join(Seen, ""));
}

} // namespace awaitlens
