#include "Driver/Paths.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace awaitlens {
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

std::string pathFrom(llvm::StringRef Folder, llvm::StringRef Path) {
  llvm::SmallString<256> Absolute(Path);
  path::make_absolute(Folder, Absolute);
  path::remove_dots(Absolute);
  return std::string(Absolute);
}

std::string realPath(llvm::StringRef Path) {
  llvm::SmallString<256> Real;
  if (!fs::real_path(Path.empty() ? "." : Path, Real))
    return std::string(Real);
  if (Path.empty() || Path == "/")
    return "/";
  Real = realPath(path::parent_path(Path));
  path::append(Real, path::filename(Path));
  path::remove_dots(Real, /*remove_dot_dot=*/true);
  return std::string(Real);
}

bool isWithin(llvm::StringRef Path, llvm::StringRef Folder) {
  return Path.consume_front(Folder.rtrim('/')) &&
         (Path.empty() || Path.starts_with("/"));
}

std::string commonFolder(llvm::ArrayRef<std::string> Files) {
  llvm::StringRef Folder = Files.empty() ? "/" : path::parent_path(Files[0]);
  for (const std::string &File : Files)
    while (!isWithin(File, Folder))
      Folder = path::parent_path(Folder);
  return Folder.str();
}

bool hasExtension(llvm::StringRef File,
                  std::initializer_list<llvm::StringRef> Any) {
  return llvm::is_contained(Any, path::extension(File));
}

bool isHeader(llvm::StringRef File) {
  return hasExtension(File, {".h", ".hpp", ".hh", ".hxx", ".h++", ".H", ".ipp",
                             ".inl", ".tpp", ".tcc"});
}

} // namespace awaitlens
