// Which units a run analyses, and with which flags.
#ifndef AWAITLENS_DRIVER_PLAN_H
#define AWAITLENS_DRIVER_PLAN_H

#include "Model/UnitRequest.h"
#include "llvm/Support/Error.h"

namespace awaitlens {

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
  /// GCC will see the flags too, so one that Clang lacks may be no mistake.
  bool ForGcc = false;
};

struct PlannedUnit {
  /// As Unit::File.
  std::string Name;
  UnitCommand Command;
  /// As Unit::Flags.
  std::vector<std::string> ShownFlags;
  /// Why its command cannot be used.
  std::optional<std::string> Error;
  bool BuiltByGcc = false;
  /// Left for the caller to set, as is the text that they were read from.
  AnalysisOptions Options;
  std::string ConfigText;
};

struct Plan {
  /// Absolute, and free of symbolic links.
  std::string Root;
  /// Never empty, and in the same order in every checkout.
  std::vector<PlannedUnit> Units;
  /// What was left out.
  std::vector<std::string> Notes;
};

llvm::Expected<Plan> planRun(const ProjectInput &Input);

} // namespace awaitlens

#endif
