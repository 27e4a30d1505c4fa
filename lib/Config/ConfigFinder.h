// Which configuration governs a source file.
#ifndef AWAITLENS_CONFIG_CONFIGFINDER_H
#define AWAITLENS_CONFIG_CONFIGFINDER_H

#include "Config/Config.h"

namespace awaitlens {

inline constexpr llvm::StringLiteral ConfigFileName = ".awaitlens.yaml";
inline constexpr llvm::StringLiteral OtherConfigFileName = ".awaitlens.yml";

/// Reads each configuration file once. Not thread-safe.
class ConfigFinder {
public:
  /// Root is the project's, absolute. Forced (--config), when not empty, names
  /// the one file that governs every source.
  explicit ConfigFinder(std::string Root, std::string Forced = "")
      : Root(std::move(Root)), Forced(std::move(Forced)) {}

  /// The nearest configuration above Source, or else the one that governs the
  /// root, or else the defaults. It lives as long as this finder.
  llvm::Expected<const Config &> forFile(llvm::StringRef Source);

  /// Source, which is absolute or relative to the root, as an absolute path.
  std::string absolutePath(llvm::StringRef Source) const;

  /// Those that forFile has given, by the name under which they were read.
  const std::map<std::string, Config> &loaded() const { return Loaded; }

private:
  /// Empty when there is none.
  std::string nearestFile(llvm::StringRef Folder);

  std::string Root;
  std::string Forced;
  std::map<std::string, std::string, std::less<>> FileOfFolder;
  std::map<std::string, Config> Loaded;
};

} // namespace awaitlens

#endif
