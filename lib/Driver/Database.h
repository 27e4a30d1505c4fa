// Finding and reading a compile_commands.json or a compile_flags.txt.
#ifndef AWAITLENS_DRIVER_DATABASE_H
#define AWAITLENS_DRIVER_DATABASE_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <optional>
#include <vector>

namespace awaitlens {

/// A command as the build wrote it.
struct BuildCommand {
  /// Absolute, as is File.
  std::string Directory;
  std::string File;
  /// From the program on.
  std::vector<std::string> Words;
};

struct Database {
  /// The folder that holds it, absolute and free of symbolic links.
  std::string Folder;
  std::vector<BuildCommand> Commands;
  /// From a compile_flags.txt: the flags of every file.
  std::optional<std::vector<std::string>> FixedFlags;
};

/// Looks in Folder, and in its build folder.
std::optional<std::string> databaseIn(llvm::StringRef Folder);
/// Looks in Folder, which is absolute, and in each folder above it.
std::optional<std::string> databaseAbove(llvm::StringRef Folder);

llvm::Expected<Database> readDatabase(llvm::StringRef File);

} // namespace awaitlens

#endif
