// One unit to analyse, and what is wanted of it.
#ifndef AWAITLENS_MODEL_UNITREQUEST_H
#define AWAITLENS_MODEL_UNITREQUEST_H

#include "Model/LibraryModels.h"
#include <optional>

namespace awaitlens {

struct AnalysisOptions {
  /// Absolute and free of symbolic links. Results name files relative to it.
  std::string Root;
  /// Fill Result::Coroutines, which needs code generation. Findings and facts
  /// are always computed.
  bool Frames = true;
  /// Report on code in system headers too.
  bool SystemHeaders = false;
  /// When set, report on the main file and only the headers that match.
  std::optional<std::string> HeaderFilter;
  /// Parse it even if it is large and never mentions a coroutine.
  bool AlwaysParse = false;
  /// The sources of a unity build that were not asked for, named as in results.
  std::vector<std::string> UnchosenSources;
  /// Whether a range-for keeps all its temporaries alive. Absent: as in Clang.
  std::optional<bool> ExtendsRangeTemporaries;
  /// A glob: the analysis of the functions that it matches goes in the notes.
  std::string DumpFlow;
  LibraryModels Models;
  /// The process ends after this unit, so freeing the AST is wasted time.
  bool IsLastInProcess = false;
};

/// A compiler that may be run.
struct CompilerProgram {
  /// Absolute.
  std::string Path;
  /// The PATH in which it finds its helpers.
  std::string SearchPath;
  /// Such as "12.2.0".
  std::string Version;

  auto operator<=>(const CompilerProgram &) const = default;
};

struct UnitCommand {
  /// Both absolute.
  std::string Directory;
  std::string File;
  /// Flags that Clang 22 accepts and that are safe to act on: no program name,
  /// input, output, plugin or response file.
  std::vector<std::string> Flags;
  /// The same for GCC, with the GCC-only flags kept.
  std::vector<std::string> GccFlags;
  /// Becomes Unit::Notes.
  std::vector<std::string> Notes;
  /// When set, the frames come from this GCC.
  std::optional<CompilerProgram> Gcc;
};

} // namespace awaitlens

#endif
