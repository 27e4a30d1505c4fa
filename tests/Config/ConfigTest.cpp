#include "Config/ConfigFinder.h"
#include "Config/Glob.h"
#include "Config/Yaml.h"
#include "Support/Workspace.h"
#include <gtest/gtest.h>

namespace awaitlens::test {
namespace {

Config parse(llvm::StringRef Text) {
  llvm::Expected<Config> Parsed = parseConfig(Text, "/p/.awaitlens.yaml");
  if (Parsed)
    return *Parsed;
  ADD_FAILURE() << llvm::toString(Parsed.takeError());
  return {};
}

std::string errorOf(llvm::StringRef Text) {
  return llvm::toString(parseConfig(Text, "c").takeError());
}

TEST(Config, NamesTheLineAndTheCauseOfAMistake) {
  const std::pair<const char *, const char *> Cases[] = {
      {"strict: true\nrule: {}\n",
       "c:2:1: unknown key 'rule'; did you mean 'rules'?"},
      {"rules:\n  dangling-arg: off\n",
       "c:2:3: unknown rule 'dangling-arg'; did you mean 'dangling-argument'?"},
      {"rules:\n  escaping-borrow: warn\n",
       "c:2:20: unknown severity 'warn'; did you mean 'warning'?"},
      {"rules:\n  escaping-borrow:\n", "c:2:3: a value is missing"},
      {"rules: [escaping-borrow]\n",
       "c:1:9: expected 'key: value' pairs, found a list"},
      {"strict: true\nstrict: false\n",
       "c:2:1: the key 'strict' is given twice"},
      {"strict: maybe\n", "c:1:9: expected true or false, found 'maybe'"},
      {"max-frame-size: 1,024\n", "c:1:17: '1,024' is no size"},
      {"max-frame-size: -1\n", "c:1:17: '-1' is no size"},
      {"max-frame-size: 4pages\n", "c:1:17: '4pages' is no size"},
      {"max-frame-size: 99999999999999999MiB\n", "c:1:17: '9"},
      {"exclude: ['a\\b']\n", "c:1:11: write the path 'a\\b' with forward"},
      {"exclude:\n  - *gen\n", "c:2:5: aliases are not supported"},
      {"overrides:\n  - strict: true\n", "c:2:5: an override needs 'paths'"},
      {"frame-limits:\n  - names: f\n", "c:2:5: a frame limit needs 'max-"},
      {"models:\n  functions:\n    - {names: f, detach: 0}\n",
       "c:3:18: unknown key 'detach'; did you mean 'detaches'?"},
      {"models:\n  types:\n    - {names: T, is: veiw}\n",
       "c:3:22: unknown trait 'veiw'; did you mean 'view'?"},
      {"novel: 1\nversion: 2\n", "c:2:10: unknown configuration version 2"},
      {"strict: true\n---\nstrict: false\n", "c:3:1: expected one YAML"},
      {"exclude: [a, b\n", "c:1:"}};
  for (auto [Text, Start] : Cases) {
    std::string Error = errorOf(Text);
    EXPECT_TRUE(Error.starts_with(Start)) << Text << "gave: " << Error;
  }
}

TEST(Config, RefusesInputPastItsLimits) {
  Workspace Work;
  std::string File = Work.write("c", std::string(MaxYamlBytes + 1, '#'));
  EXPECT_EQ(toString(ConfigFinder("/", File).forFile("a.cpp").takeError()),
            File + ": larger than the limit of 1 MiB");
  EXPECT_TRUE(errorOf("exclude: " + std::string(100000, '['))
                  .ends_with("nested deeper than the limit of 32 levels"));
}

TEST(Config, ReadsAFileHoweverItWasSaved) {
  for (const char *Text :
       {"rules:\n  escaping-borrow: error\nmax-frame-size: 4096\n",
        "\xEF\xBB\xBFrules:\r\n  escaping-borrow: error\r\n"
        "max-frame-size: 4 KiB\r\n",
        "---\n# caf\xC3\xA9\nrules:  \n\n  'escaping-borrow': \"error\" # why\n"
        "max-frame-size: 4KiB\n...\n",
        "rules:\n\tescaping-borrow: error\nmax-frame-size:\t4096\n",
        "# caf\xE9\nrules: {escaping-borrow: error}\nmax-frame-size: 4096",
        R"({"rules": {"awaitlens-escaping-borrow": "error"},
            "max-frame-size": 4096})"}) {
    Config Parsed = parse(Text);
    EXPECT_EQ(Parsed.Lint.Rules[Rule::EscapingBorrow].Level, Severity::Error)
        << Text;
    EXPECT_EQ(Parsed.MaxFrameSize, 4096U) << Text;
  }
  for (const char *Empty : {"", "\n", "# nothing\n", "---\n", "rules:\n"})
    EXPECT_TRUE(parse(Empty).Lint.Rules.empty());
}

TEST(Config, PathGlobsMatchWholeComponents) {
  EXPECT_TRUE(matchesPath("src", "/src/a/b.cpp"));
  EXPECT_FALSE(matchesPath("src", "/src2/b.cpp"));
  EXPECT_FALSE(matchesPath("*.cpp", "/src/b.cpp"));
  EXPECT_TRUE(matchesPath("**/*.cpp", "/b.cpp"));
  EXPECT_TRUE(matchesPath("./src/**/gen/", "/src/a/b/gen/x.h"));

  Config Parsed = parse("exclude: [vendor, ../shared, /opt/sdk]");
  EXPECT_TRUE(Parsed.excludes("/p/vendor/a.h"));
  EXPECT_TRUE(Parsed.excludes("/shared/a.h"));
  EXPECT_TRUE(Parsed.excludes("/opt/sdk/a.h"));
  EXPECT_FALSE(Parsed.excludes("/p/src/vendor/a.h"));
  EXPECT_FALSE(Parsed.excludes("/p2/vendor/a.h"));
}

TEST(Config, LaterOverridesWinAndKeepTheSeverity) {
  Config Parsed = parse(R"(
rules: {escaping-borrow: error}
overrides:
  - {paths: tests, rules: {escaping-borrow: off}, strict: true}
  - {paths: tests/core, rules: {escaping-borrow: on}}
)");
  auto Setting = [&](const char *Path) {
    return Parsed.lintSettingsFor(Path).Rules[Rule::EscapingBorrow];
  };
  EXPECT_FALSE(Setting("/p/tests/a.cpp").Enabled);
  EXPECT_EQ(Setting("/p/tests/core/a.cpp"),
            (RuleSetting{true, Severity::Error}));
  EXPECT_EQ(Parsed.lintSettingsFor("/p/tests/core/a.cpp").Strict, true);
  EXPECT_EQ(Parsed.lintSettingsFor("/p/a.cpp").Strict, std::nullopt);
}

TEST(Config, TheLastMatchingFrameLimitWins) {
  Config Parsed = parse(R"(
max-frame-size: 2048
frame-limits:
  - {task-types: asio::awaitable, max-frame-size: 1020}
  - {names: 'Session::*', paths: net, max-frame-size: 256}
  - {names: main_loop, max-frame-size: none}
)");
  auto Limit = [&](const char *Name, const char *Task, const char *Path,
                   std::optional<uint64_t> Flag = std::nullopt) {
    return Parsed.frameLimitFor({.Name = Name, .ReturnType = Task}, Path, Flag);
  };
  const char *Asio = "boost::asio::awaitable<std::vector<int>>";
  EXPECT_EQ(Limit("f", "Task", "/p/a.cpp"), 2048U);
  EXPECT_EQ(Limit("f", "Task", "/p/a.cpp", 64), 64U);
  EXPECT_EQ(Limit("f", Asio, "/p/a.cpp", 64), 1020U);
  EXPECT_EQ(Limit("app::Session::read", Asio, "/p/net/a.cpp"), 256U);
  EXPECT_EQ(Limit("app::Session::read", Asio, "/p/a.cpp"), 1020U);
  EXPECT_EQ(Limit("OtherSession::read", "Task", "/p/net/a.cpp"), 2048U);
  EXPECT_EQ(Limit("main_loop", Asio, "/p/a.cpp"), std::nullopt);
}

TEST(Config, ReadsModels) {
  LibraryModels Models = parse(R"(
models:
  functions:
    - {names: [a::spawn, a::post], detaches: [1, this]}
  types:
    - {names: a::Slice, is: view}
)")
                             .Models;
  ASSERT_EQ(Models.Functions.size(), 1U);
  EXPECT_EQ(Models.Functions[0].Names.back(), "a::post");
  ASSERT_EQ(Models.Functions[0].Effects.size(), 2U);
  EXPECT_EQ(Models.Functions[0].Effects[0].Kind, Effect::Detaches);
  EXPECT_EQ(Models.Functions[0].Effects[1].Argument, ArgumentEffect::This);
  ASSERT_EQ(Models.Types.size(), 1U);
  EXPECT_EQ(Models.Types[0].Traits, std::vector{TypeTrait::View});
}

TEST(Config, IsFoundUpwardFromTheSource) {
  Workspace Project;
  Project.write(".awaitlens.yaml", "max-frame-size: 1");
  Project.write("a/.awaitlens.yaml", "max-frame-size: 2");
  Project.write("bad/.awaitlens.yaml", "\nsrict: true");
  std::string Forced = Project.write("ci.yaml", "max-frame-size: 3");
  ConfigFinder Finder(Project.path());
  EXPECT_EQ(llvm::cantFail(Finder.forFile("a/b/c.cpp")).MaxFrameSize, 2U);
  EXPECT_EQ(llvm::cantFail(Finder.forFile("b/c.cpp")).MaxFrameSize, 1U);
  EXPECT_EQ(llvm::cantFail(Finder.forFile("/usr/include/a.h")).MaxFrameSize,
            1U);
  EXPECT_EQ(llvm::toString(Finder.forFile("bad/c.cpp").takeError()),
            Project.path("bad/.awaitlens.yaml") +
                ":2:1: unknown key 'srict'; did you mean 'strict'?");
  ConfigFinder Fixed(Project.path(), Forced);
  EXPECT_EQ(llvm::cantFail(Fixed.forFile("a/c.cpp")).MaxFrameSize, 3U);
}

TEST(Config, TheManualsExamplesAreValid) {
  std::string Manual = Workspace().read(sourcePath("docs/configuration.md"));
  llvm::SmallVector<llvm::StringRef> Blocks;
  llvm::StringRef(Manual).split(Blocks, "```yaml\n");
  ASSERT_GT(Blocks.size(), 1U);
  for (llvm::StringRef Block : llvm::drop_begin(Blocks))
    EXPECT_EQ(errorOf(Block.split("```").first), "");
}

} // namespace
} // namespace awaitlens::test
