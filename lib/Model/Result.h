// Everything that a run found: the document behind every command.
#ifndef AWAITLENS_MODEL_RESULT_H
#define AWAITLENS_MODEL_RESULT_H

#include "Model/AwaitGraph.h"
#include "Model/Coroutine.h"
#include "Model/Finding.h"
#include "Model/Waste.h"
#include <map>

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
  /// Why the sizes are not those that the build ships. No gate passes on them.
  std::optional<std::string> Substitute;

  auto operator<=>(const Toolchain &) const = default;
  static void fields(auto &Self, auto &&Visit) {
    Visit("compiler", Self.Compiler);
    Visit("optimization", Self.Optimization);
    Visit("target", Self.Target);
    Visit("standard", Self.Standard);
    Visit("substitute", Self.Substitute);
  }
};

/// By the functions' unqualified names, which a preprocessor can see: enough to
/// tell which large units without coroutines have a body that another needs.
struct UnitOutline {
  /// Only of such a unit: the functions that it may define.
  std::optional<std::vector<std::string>> Defines;
  /// For each function, the callees whose bodies may lie in another unit.
  std::map<std::string, std::vector<std::string>> Calls;

  auto operator<=>(const UnitOutline &) const = default;
  static void fields(auto &Self, auto &&Visit) {
    Visit("defines", Self.Defines);
    Visit("calls", Self.Calls);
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
  /// Only until all units are together.
  std::optional<UnitOutline> Outline;

  auto operator<=>(const Unit &) const = default;
  static void fields(auto &Self, auto &&Visit) {
    Visit("file", Self.File);
    Visit("status", Self.Status);
    Visit("error", Self.Error);
    Visit("toolchain", Self.Tools);
    Visit("flags", Self.Flags);
    Visit("notes", Self.Notes);
    Visit("facts", Self.Facts);
    Visit("outline", Self.Outline);
  }
};

/// The flags that chose the findings. `merge` and `--from` apply them again
/// unless they are given others.
struct RuleSettings {
  std::optional<std::string> Checks;
  bool Strict = false;
  std::optional<uint64_t> MaxFrameSize;

  bool operator==(const RuleSettings &) const = default;
  static void fields(auto &Self, auto &&Visit) {
    Visit("checks", Self.Checks);
    Visit("strict", Self.Strict);
    Visit("max_frame_size", Self.MaxFrameSize);
  }
};

/// Marks a result as one part of a run that was split with --shard.
struct Shard {
  /// From 1 to Count.
  unsigned Index = 1;
  unsigned Count = 1;
  /// A digest of the whole run's list of units, the same in all its shards.
  std::string Run;
  /// Its units' findings before any was filtered out or fingerprinted.
  std::vector<Finding> Candidates;

  bool operator==(const Shard &) const = default;
  static void fields(auto &Self, auto &&Visit) {
    Visit("index", Self.Index);
    Visit("count", Self.Count);
    Visit("run", Self.Run);
    Visit("candidates", Self.Candidates);
  }
};

/// What a part of a result was made from, so that `merge` can tell a stale one.
struct Provenance {
  /// The version of awaitlens.
  std::string Release;
  /// A digest of each file that was read, but for system headers.
  std::map<std::string, std::string> Sources;
  /// From the compiler plugin: a digest of the object file, and the root.
  std::optional<std::string> Object;
  std::optional<std::string> Root;

  bool operator==(const Provenance &) const = default;
  static void fields(auto &Self, auto &&Visit) {
    Visit("release", Self.Release);
    Visit("sources", Self.Sources);
    Visit("object", Self.Object);
    Visit("root", Self.Root);
  }
};

enum class HiddenKind { Coroutine, Finding };
constexpr auto spellings(HiddenKind) {
  return std::array{"coroutine", "finding"};
}

enum class HiddenBy { SystemHeader, HeaderFilter, UnchosenSource };
constexpr auto spellings(HiddenBy) {
  return std::array{"system_header", "header_filter", "unchosen_source"};
}

/// Something that a unit has, and that the options left out of the result.
struct HiddenItem {
  Location Where;
  HiddenKind Kind = HiddenKind::Coroutine;
  HiddenBy Cause = HiddenBy::SystemHeader;

  auto operator<=>(const HiddenItem &) const = default;
  static void fields(auto &Self, auto &&Visit) {
    Visit("kind", Self.Kind);
    Visit("cause", Self.Cause);
    Visit("location", Self.Where);
  }
};

/// A function whose analysis ran out of its budget.
struct UncheckedFunction {
  Location Where;
  std::string Function;

  auto operator<=>(const UncheckedFunction &) const = default;
  static void fields(auto &Self, auto &&Visit) {
    Visit("function", Self.Function);
    Visit("location", Self.Where);
  }
};

struct Result {
  unsigned SchemaVersion = CurrentSchemaVersion;
  /// False when Coroutines was not filled, as by `lint` without a size limit.
  bool HasFrames = true;
  RuleSettings Settings;
  std::optional<Shard> Part;
  std::vector<Unit> Units;
  std::vector<Coroutine> Coroutines;
  std::vector<Launch> Launches;
  AwaitGraph Graph;
  std::vector<Finding> Findings;
  std::vector<HiddenItem> Hidden;
  std::vector<UncheckedFunction> Unchecked;
  /// Only of a shard or a single unit.
  std::optional<Provenance> MadeFrom;
  std::vector<Route> Routes;
  /// Of the frames that are not a library's.
  WasteSummary Waste;

  bool operator==(const Result &) const = default;
  static void fields(auto &Self, auto &&Visit) {
    Visit("schema_version", Self.SchemaVersion);
    Visit("has_frames", Self.HasFrames);
    Visit("settings", Self.Settings);
    Visit("shard", Self.Part);
    Visit("units", Self.Units);
    Visit("coroutines", Self.Coroutines);
    Visit("launches", Self.Launches);
    Visit("graph", Self.Graph);
    Visit("findings", Self.Findings);
    Visit("hidden", Self.Hidden);
    Visit("unchecked", Self.Unchecked);
    Visit("provenance", Self.MadeFrom);
    Visit("routes", Self.Routes);
    Visit("waste", Self.Waste);
  }
};

} // namespace awaitlens

#endif
