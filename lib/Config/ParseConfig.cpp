#include "Config/Config.h"
#include "Config/Models.h"
#include "Config/Yaml.h"
#include "llvm/Support/YAMLParser.h"

namespace awaitlens {
namespace {

constexpr llvm::StringLiteral ConfigVersion = "1";

RuleSetting readRuleSetting(const YamlNode &Node) {
  if (std::optional<bool> Enabled = llvm::yaml::parseBool(Node.scalar()))
    return {*Enabled};
  if (std::optional<Severity> Level = fromName<Severity>(Node.scalar()))
    return {true, Level};
  std::vector<llvm::StringRef> Valid = namesOf<Severity>();
  Valid.insert(Valid.end(), {"on", "off"});
  Node.fail(unknownName("severity", Node.scalar(), Valid));
  return {};
}

std::map<Rule, RuleSetting> readRules(const YamlNode &Node) {
  std::map<Rule, RuleSetting> Rules;
  for (const auto &[Key, Value] : Node.entries()) {
    llvm::Expected<Rule> Kind = parseRule(Key.scalar());
    if (!Kind)
      Key.fail(llvm::toString(Kind.takeError()));
    else if (!Rules.emplace(*Kind, readRuleSetting(Value)).second)
      Key.fail("the rule '" + Key.scalar() + "' is given twice");
  }
  return Rules;
}

std::vector<std::string> readPaths(const YamlNode &Node) {
  for (const YamlNode &Each : Node.list()) {
    if (Each.scalar().trim().empty())
      Each.fail("a path is empty");
    if (Each.scalar().contains('\\'))
      Each.fail("write the path '" + Each.scalar() + "' with forward slashes");
  }
  return Node.strings();
}

void readLintSetting(const YamlEntry &Entry, LintSettings &Settings) {
  if (Entry.Key.scalar() == "rules")
    Settings.Rules = readRules(Entry.Value);
  else if (Entry.Key.scalar() == "fail-on")
    Settings.FailOn = Entry.Value.enumerator<Severity>("severity");
  else
    Settings.Strict = Entry.Value.boolean();
}

PathOverride readOverride(const YamlNode &Node) {
  PathOverride Override;
  for (const YamlEntry &Entry :
       Node.entries({"paths", "rules", "strict", "fail-on"})) {
    if (Entry.Key.scalar() == "paths")
      Override.Paths = readPaths(Entry.Value);
    else
      readLintSetting(Entry, Override.Lint);
  }
  if (Override.Paths.empty())
    Node.fail("an override needs 'paths'");
  return Override;
}

std::optional<uint64_t> readLimitBytes(const YamlNode &Node) {
  if (Node.scalar() == "none")
    return std::nullopt;
  llvm::Expected<uint64_t> Bytes = parseByteCount(Node.scalar());
  if (Bytes)
    return *Bytes;
  Node.fail(llvm::toString(Bytes.takeError()));
  return std::nullopt;
}

FrameLimit readFrameLimit(const YamlNode &Node) {
  FrameLimit Limit;
  bool HasSize = false;
  for (const auto &[Key, Value] :
       Node.entries({"names", "paths", "task-types", "max-frame-size"})) {
    if (Key.scalar() == "names") {
      Limit.Names = Value.strings();
    } else if (Key.scalar() == "paths") {
      Limit.Paths = readPaths(Value);
    } else if (Key.scalar() == "task-types") {
      Limit.TaskTypes = Value.strings();
    } else {
      Limit.Bytes = readLimitBytes(Value);
      HasSize = true;
    }
  }
  if (!HasSize)
    Node.fail("a frame limit needs 'max-frame-size'");
  if (Limit.Names.empty() && Limit.Paths.empty() && Limit.TaskTypes.empty())
    Node.fail("a frame limit needs 'names', 'paths' or 'task-types'");
  return Limit;
}

/// Comes first, as a later version's keys would be unknown here.
void checkVersion(const YamlNode &Root) {
  for (const auto &[Key, Value] : Root.entries())
    if (Key.scalar() == "version" && Value.scalar() != ConfigVersion)
      Value.fail("unknown configuration version " + Value.scalar() +
                 ": this awaitlens reads version " + ConfigVersion);
}

void readConfig(const YamlNode &Root, Config &Parsed) {
  checkVersion(Root);
  for (const YamlEntry &Entry :
       Root.entries({"version", "rules", "strict", "fail-on", "exclude",
                     "overrides", "max-frame-size", "frame-limits", "models",
                     "extra-args", "extra-args-before"})) {
    llvm::StringRef Key = Entry.Key.scalar();
    if (Key == "rules" || Key == "strict" || Key == "fail-on")
      readLintSetting(Entry, Parsed.Lint);
    else if (Key == "exclude")
      Parsed.Exclude = readPaths(Entry.Value);
    else if (Key == "overrides")
      llvm::append_range(Parsed.Overrides,
                         llvm::map_range(Entry.Value.list(), readOverride));
    else if (Key == "max-frame-size")
      Parsed.MaxFrameSize = readLimitBytes(Entry.Value);
    else if (Key == "frame-limits")
      llvm::append_range(Parsed.FrameLimits,
                         llvm::map_range(Entry.Value.list(), readFrameLimit));
    else if (Key == "models")
      Parsed.Models = readModels(Entry.Value);
    else if (Key == "extra-args")
      Parsed.ExtraArgs = Entry.Value.strings();
    else if (Key == "extra-args-before")
      Parsed.ExtraArgsBefore = Entry.Value.strings();
  }
}

} // namespace

llvm::Expected<Config> parseConfig(llvm::StringRef Text, llvm::StringRef File) {
  Config Parsed;
  if (llvm::Error Failure = readYaml(
          Text, File, [&](const YamlNode &Root) { readConfig(Root, Parsed); }))
    return std::move(Failure);
  Parsed.File = File;
  Parsed.Text = Text;
  return Parsed;
}

} // namespace awaitlens
