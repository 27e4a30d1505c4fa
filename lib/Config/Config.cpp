#include "Config/Config.h"
#include "Config/Glob.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

namespace awaitlens {

bool Config::matches(llvm::ArrayRef<std::string> Globs,
                     llvm::StringRef Path) const {
  return llvm::any_of(Globs, [&](llvm::StringRef Glob) {
    if (Glob.starts_with('/'))
      return matchesPath(Glob, Path);
    llvm::StringRef Folder = llvm::sys::path::parent_path(File);
    while (Glob.consume_front("../"))
      Folder = llvm::sys::path::parent_path(Folder);
    llvm::StringRef Inside = Path;
    return Inside.consume_front(Folder.rtrim('/')) && Inside.starts_with('/') &&
           matchesPath(Glob, Inside);
  });
}

/// A glob may leave out leading namespaces and a type's template arguments.
static bool anyNameMatches(llvm::ArrayRef<std::string> Globs,
                           llvm::StringRef Name) {
  llvm::StringRef Template = Name.substr(0, Name.find('<'));
  bool HasArguments = Name.ends_with('>') && !Template.ends_with("::");
  return llvm::any_of(Globs, [&](const std::string &Glob) {
    auto Matches = [&](llvm::StringRef Text) {
      return matchesName(Glob, Text) || matchesName("*::" + Glob, Text) ||
             matchesName(Glob, ("::" + Text).str());
    };
    return Matches(Name) || (HasArguments && Matches(Template));
  });
}

bool Config::matches(const FrameLimit &Limit, const Coroutine &Coro,
                     llvm::StringRef Path) const {
  return (Limit.Names.empty() || anyNameMatches(Limit.Names, Coro.Name)) &&
         (Limit.Paths.empty() || matches(Limit.Paths, Path)) &&
         (Limit.TaskTypes.empty() ||
          anyNameMatches(Limit.TaskTypes, Coro.ReturnType));
}

bool Config::hasFrameLimits() const {
  return MaxFrameSize || llvm::any_of(FrameLimits, [](const FrameLimit &Each) {
           return Each.Bytes.has_value();
         });
}

bool Config::excludes(llvm::StringRef Path) const {
  return matches(Exclude, Path);
}

LintSettings Config::lintSettingsFor(llvm::StringRef Path) const {
  LintSettings Settings = Lint;
  for (const PathOverride &Override : Overrides) {
    if (!matches(Override.Paths, Path))
      continue;
    if (Override.Lint.Strict)
      Settings.Strict = Override.Lint.Strict;
    if (Override.Lint.FailOn)
      Settings.FailOn = Override.Lint.FailOn;
    for (auto [Kind, Setting] : Override.Lint.Rules) {
      RuleSetting &Current = Settings.Rules[Kind];
      Current = {Setting.Enabled,
                 Setting.Level ? Setting.Level : Current.Level};
    }
  }
  return Settings;
}

std::optional<uint64_t>
Config::frameLimitFor(const Coroutine &Coro, llvm::StringRef Path,
                      std::optional<uint64_t> Default) const {
  for (const FrameLimit &Limit : llvm::reverse(FrameLimits))
    if (matches(Limit, Coro, Path))
      return Limit.Bytes;
  return Default ? Default : MaxFrameSize;
}

} // namespace awaitlens
