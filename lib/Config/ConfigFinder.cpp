#include "Config/ConfigFinder.h"
#include "Config/InputFile.h"
#include "Config/Yaml.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace awaitlens {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

static std::string fileIn(llvm::StringRef Folder, llvm::StringRef Name) {
  llvm::SmallString<256> File(Folder);
  path::append(File, Name);
  return std::string(File);
}

static llvm::Expected<Config> loadConfig(llvm::StringRef File) {
  if (File.empty())
    return Config();
  llvm::Expected<std::string> Text = readInputFile(File, MaxYamlBytes);
  if (!Text)
    return Text.takeError();
  // Globs are matched against real paths. The file itself may be a link to a
  // shared one, and still governs the folder that it is in.
  llvm::SmallString<256> Real;
  llvm::StringRef Folder = path::parent_path(File);
  if (std::error_code Code = fs::real_path(Folder.empty() ? "." : Folder, Real))
    return llvm::createStringError(File + ": " + Code.message());
  path::append(Real, path::filename(File));
  return parseConfig(*Text, Real);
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
  for (llvm::StringRef Name : {ConfigFileName, OtherConfigFileName})
    if (std::string Here = fileIn(Folder, Name); fs::exists(Here))
      return FileOfFolder[Folder.str()] = Here;
  return FileOfFolder[Folder.str()] = nearestFile(path::parent_path(Folder));
}

llvm::Expected<const Config &> ConfigFinder::forFile(llvm::StringRef Source) {
  std::string File = Forced;
  if (File.empty())
    File = nearestFile(path::parent_path(absolutePath(Source)));
  if (File.empty())
    File = nearestFile(Root);
  if (auto Known = Loaded.find(File); Known != Loaded.end())
    return Known->second;
  if (std::string Twin = fileIn(path::parent_path(File), OtherConfigFileName);
      Forced.empty() && !File.empty() && fs::exists(Twin) &&
      !fs::equivalent(File, Twin))
    return llvm::createStringError("both " + File + " and " + Twin +
                                   " exist; keep one");
  llvm::Expected<Config> Parsed = loadConfig(File);
  if (!Parsed)
    return Parsed.takeError();
  return Loaded[File] = std::move(*Parsed);
}

} // namespace awaitlens
