// Everything that a run found: the document behind every command.
#ifndef AWAITLENS_MODEL_RESULT_H
#define AWAITLENS_MODEL_RESULT_H

#include "Model/AwaitGraph.h"
#include "Model/Coroutine.h"
#include "Model/Finding.h"

namespace awaitlens {

inline constexpr unsigned CurrentSchemaVersion = 1;

/// What a unit's sizes are true for.
struct Toolchain {
  /// Such as "clang 22.1.8".
  std::string Compiler;
  /// Such as "-O2".
  std::string Optimization;
  std::string Target;
  /// Such as "c++20".
  std::string Standard;

  auto operator<=>(const Toolchain &) const = default;
  static void fields(auto &Self, auto &&Visit) {
    Visit("compiler", Self.Compiler);
    Visit("optimization", Self.Optimization);
    Visit("target", Self.Target);
    Visit("standard", Self.Standard);
  }
};

enum class UnitStatus { Ok, Failed };
constexpr auto spellings(UnitStatus) { return std::array{"ok", "failed"}; }

struct Unit {
  std::string File;
  UnitStatus Status = UnitStatus::Ok;
  std::optional<std::string> Error;
  /// Absent when the unit was not compiled.
  std::optional<Toolchain> Tools;
  /// The flags that bear on the result, with no path of the checkout in them.
  std::vector<std::string> Flags;
  /// What was assumed or changed, such as "analysed without LTO".
  std::vector<std::string> Notes;
  /// What other units need for the lifetime rules, as opaque ASCII text.
  std::optional<std::string> Facts;

  auto operator<=>(const Unit &) const = default;
  static void fields(auto &Self, auto &&Visit) {
    Visit("file", Self.File);
    Visit("status", Self.Status);
    Visit("error", Self.Error);
    Visit("toolchain", Self.Tools);
    Visit("flags", Self.Flags);
    Visit("notes", Self.Notes);
    Visit("facts", Self.Facts);
  }
};

struct Result {
  unsigned SchemaVersion = CurrentSchemaVersion;
  std::vector<Unit> Units;
  std::vector<Coroutine> Coroutines;
  std::vector<Launch> Launches;
  AwaitGraph Graph;
  std::vector<Finding> Findings;

  bool operator==(const Result &) const = default;
  static void fields(auto &Self, auto &&Visit) {
    Visit("schema_version", Self.SchemaVersion);
    Visit("units", Self.Units);
    Visit("coroutines", Self.Coroutines);
    Visit("launches", Self.Launches);
    Visit("graph", Self.Graph);
    Visit("findings", Self.Findings);
  }
};

} // namespace awaitlens

#endif
