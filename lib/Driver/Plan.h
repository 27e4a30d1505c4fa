// Which units a run analyses, and with which flags.
#ifndef AWAITLENS_DRIVER_PLAN_H
#define AWAITLENS_DRIVER_PLAN_H

#include "Model/UnitRequest.h"
#include "llvm/Support/Error.h"

namespace awaitlens {

/// What the user said about running compilers, and about whose frames count.
struct CompilerChoice {
  /// --build-compiler
  bool RunAny = false;
  /// --builtin-clang
  bool BuiltinClang = false;
  /// --gcc: an absolute path, or empty when none was named.
  std::optional<std::string> Gcc;
  /// --clang: an absolute path.
  std::optional<std::string> Clang;
};

struct ProjectInput {
  /// -p: a folder, or the database itself. When empty, one is searched for.
  std::string Database;
  /// Files and folders. When empty, the whole database.
  std::vector<std::string> Paths;
  /// What follows "--". With Paths and no Database, nothing is searched for.
  std::optional<std::vector<std::string>> Flags;
  std::vector<std::string> ExtraFlagsBefore;
  std::vector<std::string> ExtraFlags;
  std::vector<std::string> Excluded;
  /// When empty, it is worked out.
  std::string Root;
  /// --config
  std::string ConfigFile;
  CompilerChoice Compilers;
  /// What all units share. The plan adds the root, and what is each unit's own.
  AnalysisOptions Options;
};

struct PlannedUnit {
  /// As Unit::File.
  std::string Name;
  UnitCommand Command;
  /// As Unit::Flags.
  std::vector<std::string> ShownFlags;
  /// Why its command cannot be used.
  std::optional<std::string> Error;
  /// As Toolchain::Substitute.
  std::optional<std::string> Substitute;
  AnalysisOptions Options;
  /// The configuration that Options were read from.
  std::string ConfigText;
  /// The sources that it compiles: those that a unity build includes, and its
  /// file.
  std::vector<std::string> Sources;
};

struct Plan {
  /// Absolute, and free of symbolic links.
  std::string Root;
  bool HasFrames = false;
  /// No source of a database was left out.
  bool IsWhole = true;
  /// Never empty, and in the same order in every checkout.
  std::vector<PlannedUnit> Units;
  /// What was left out.
  std::vector<std::string> Notes;
  /// The databases, and every source that they list.
  std::vector<std::string> Inputs;
  /// Folders that hold only what a build system wrote.
  std::vector<std::string> BuildFolders;

  void wantFrames();
  /// File is absolute.
  bool isGenerated(llvm::StringRef File) const;
};

llvm::Expected<Plan> planRun(const ProjectInput &Input);

} // namespace awaitlens

#endif
