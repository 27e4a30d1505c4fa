#include "Driver/Root.h"

#include "Driver/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace awaitlens {
namespace path = llvm::sys::path;
namespace {

std::optional<std::string> checkoutAround(llvm::StringRef Folder) {
  return folderHolding(Folder, {".git"});
}

std::optional<std::string> cmakeSourceFolder(llvm::StringRef BuildFolder) {
  auto Cache = llvm::MemoryBuffer::getFile(BuildFolder + "/CMakeCache.txt");
  if (!Cache)
    return std::nullopt;
  llvm::StringRef Rest =
      (*Cache)->getBuffer().split("\nCMAKE_HOME_DIRECTORY:INTERNAL=").second;
  if (Rest.empty())
    return std::nullopt;
  return realPath(Rest.split('\n').first.rtrim());
}

} // namespace

std::optional<std::string> folderHolding(llvm::StringRef Folder,
                                         llvm::ArrayRef<std::string> Names) {
  for (; !Folder.empty(); Folder = path::parent_path(Folder))
    for (const std::string &Name : Names)
      if (llvm::sys::fs::exists(pathFrom(Folder, Name)))
        return Folder.str();
  return std::nullopt;
}

std::string rootOfDatabase(llvm::StringRef Folder,
                           llvm::ArrayRef<std::string> Sources) {
  auto Holds = [](llvm::StringRef Candidate, llvm::ArrayRef<std::string> Any) {
    return llvm::any_of(
        Any, [&](llvm::StringRef File) { return isWithin(File, Candidate); });
  };
  std::optional<std::string> Configured = cmakeSourceFolder(Folder);
  if (Configured && Holds(*Configured, Sources))
    return checkoutAround(*Configured).value_or(*Configured);
  if (std::optional<std::string> Checkout = checkoutAround(Folder);
      Checkout && Holds(*Checkout, Sources))
    return *Checkout;
  std::vector<std::string> Outside;
  llvm::copy_if(Sources, std::back_inserter(Outside),
                [&](llvm::StringRef File) { return !isWithin(File, Folder); });
  if (Outside.empty())
    return Folder.str();
  // Folder is a build folder, inside the project or elsewhere.
  std::string Common = commonFolder(Outside);
  llvm::StringRef Parent = path::parent_path(Folder);
  return checkoutAround(Common).value_or(
      Parent.size() > 1 && Holds(Parent, Outside) ? Parent.str() : Common);
}

std::string rootOfLooseFiles(llvm::ArrayRef<std::string> Files) {
  std::string Common = commonFolder(Files), Here = realPath(".");
  return checkoutAround(Common).value_or(
      Here != "/" && isWithin(Common, Here) ? Here : Common);
}

std::string rootOfRunningBuild(const std::string &Source) {
  if (auto Build = folderHolding(realPath("."), {"CMakeCache.txt"}))
    if (std::optional<std::string> Configured = cmakeSourceFolder(*Build))
      return checkoutAround(*Configured).value_or(*Configured);
  return rootOfLooseFiles(Source);
}

} // namespace awaitlens
