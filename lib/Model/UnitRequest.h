// One unit to analyse, and what is wanted of it.
#ifndef AWAITLENS_MODEL_UNITREQUEST_H
#define AWAITLENS_MODEL_UNITREQUEST_H

#include "Model/Finding.h"
#include "Model/LibraryModels.h"
#include <map>
#include <optional>

namespace awaitlens {

/// The bytes of source files, by the names that results give them.
using SourceTexts = std::map<std::string, std::string>;

struct AnalysisOptions {
  /// Absolute and free of symbolic links. Results name files relative to it.
  std::string Root;
  /// Fill Result::Coroutines, which needs code generation. Findings and facts
  /// are always computed.
  bool Frames = true;
  /// With Frames: run the back end too, for the use of the native stack.
  bool Stack = false;
  /// With Frames: describe the coroutines, but generate no code.
  bool SkipsLayout = false;
  /// Turn on every warning that a project might, and return the diagnostics.
  bool ListsDiagnostics = false;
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
  /// A glob: the models that are inferred for what it matches go in the notes.
  std::string InferModels;
  /// When there are any, the findings are only these: once for each fix that
  /// might repair it.
  std::vector<Finding> ToRepair;
  /// These are read in place of the files on the disk.
  SourceTexts EditedFiles;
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
  /// When set, they come from this Clang, which takes ClangFlags.
  std::optional<CompilerProgram> Clang;
  std::vector<std::string> ClangFlags;
};

} // namespace awaitlens

#endif
