// The contents of an .awaitlens.yaml. docs/configuration.md describes it.
#ifndef AWAITLENS_CONFIG_CONFIG_H
#define AWAITLENS_CONFIG_CONFIG_H

#include "Model/Coroutine.h"
#include "Model/Finding.h"
#include "Model/LibraryModels.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <map>

namespace awaitlens {

struct RuleSetting {
  bool Enabled = true;
  /// Absent when the rule keeps the severity that it has.
  std::optional<Severity> Level;

  bool operator==(const RuleSetting &) const = default;
};

/// Says only what differs from the defaults.
struct LintSettings {
  std::map<Rule, RuleSetting> Rules;
  std::optional<bool> Strict;
  /// The lowest severity that fails a run.
  std::optional<Severity> FailOn;
};

struct PathOverride {
  std::vector<std::string> Paths;
  LintSettings Lint;
};

/// Holds for a coroutine that matches a glob of each list that is not empty.
struct FrameLimit {
  std::vector<std::string> Names;
  std::vector<std::string> Paths;
  std::vector<std::string> TaskTypes;
  /// Absent when such coroutines have no limit.
  std::optional<uint64_t> Bytes;
};

/// Every path that its functions take is absolute.
struct Config {
  /// Absolute; path globs are relative to its folder. Empty for the defaults.
  std::string File;
  /// The file's contents, for a cache's key.
  std::string Text;
  LintSettings Lint;
  std::vector<std::string> Exclude;
  std::vector<PathOverride> Overrides;
  std::optional<uint64_t> MaxFrameSize;
  std::vector<FrameLimit> FrameLimits;
  /// The user's own; they go after the built-in ones.
  LibraryModels Models;
  /// Compiler flags, which go around a build's own.
  std::vector<std::string> ExtraArgsBefore;
  std::vector<std::string> ExtraArgs;

  bool matches(llvm::ArrayRef<std::string> Globs, llvm::StringRef Path) const;
  /// For a coroutine that is defined in Path.
  bool matches(const FrameLimit &Limit, const Coroutine &Coro,
               llvm::StringRef Path) const;
  /// Whether findings in this file are left out.
  bool excludes(llvm::StringRef Path) const;
  /// Lint, with every override that matches applied in order.
  LintSettings lintSettingsFor(llvm::StringRef Path) const;

  bool hasFrameLimits() const;
  /// The last limit that matches Coro, which is defined in Path. Without one:
  /// Default (--max-frame-size), or else MaxFrameSize.
  std::optional<uint64_t>
  frameLimitFor(const Coroutine &Coro, llvm::StringRef Path,
                std::optional<uint64_t> Default = std::nullopt) const;
};

/// Errors read "FILE:LINE:COLUMN: problem".
llvm::Expected<Config> parseConfig(llvm::StringRef Text, llvm::StringRef File);

} // namespace awaitlens

#endif
