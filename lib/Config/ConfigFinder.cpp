#include "Config/ConfigFinder.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace awaitlens {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

static llvm::Expected<Config> loadConfig(llvm::StringRef File) {
  if (File.empty())
    return Config();
  auto Buffer = llvm::MemoryBuffer::getFile(File, /*IsText=*/false,
                                            /*RequiresNullTerminator=*/false);
  if (!Buffer)
    return llvm::createStringError(File + ": " + Buffer.getError().message());
  // Globs are matched against real paths. The file itself may be a link to a
  // shared one, and still governs the folder that it is in.
  llvm::SmallString<256> Real;
  llvm::StringRef Folder = path::parent_path(File);
  if (std::error_code Code = fs::real_path(Folder.empty() ? "." : Folder, Real))
    return llvm::createStringError(File + ": " + Code.message());
  path::append(Real, path::filename(File));
  return parseConfig((*Buffer)->getBuffer(), Real);
}

std::string ConfigFinder::absolutePath(llvm::StringRef Source) const {
  llvm::SmallString<256> Absolute(Source);
  path::make_absolute(Root, Absolute);
  path::remove_dots(Absolute, /*remove_dot_dot=*/true);
  return std::string(Absolute);
}

std::string ConfigFinder::nearestFile(llvm::StringRef Folder) {
  if (Folder.empty())
    return "";
  if (auto Known = FileOfFolder.find(Folder); Known != FileOfFolder.end())
    return Known->second;
  llvm::SmallString<256> Here(Folder);
  path::append(Here, ConfigFileName);
  std::string File = fs::exists(Here) ? std::string(Here)
                                      : nearestFile(path::parent_path(Folder));
  return FileOfFolder[Folder.str()] = File;
}

llvm::Expected<const Config &> ConfigFinder::forFile(llvm::StringRef Source) {
  std::string File = Forced;
  if (File.empty())
    File = nearestFile(path::parent_path(absolutePath(Source)));
  if (File.empty())
    File = nearestFile(Root);
  if (auto Known = Loaded.find(File); Known != Loaded.end())
    return Known->second;
  llvm::Expected<Config> Parsed = loadConfig(File);
  if (!Parsed)
    return Parsed.takeError();
  return Loaded[File] = std::move(*Parsed);
}

} // namespace awaitlens
