#include "Checks/Lint.h"

namespace awaitlens::test {
namespace {

using Hazard = LintEach;
class Pair : public LintEach {};
class RulePage : public LintEach {};

TEST_P(Hazard, IsCaughtAndItsTwinIsNot) {
  std::string Stem = sourcePath("tests/cases/hazards/" + GetParam());
  expectMarked(Stem + ".bad.cpp", lint({Stem + ".bad.cpp"}));
  EXPECT_EQ(rulesOf(lint({Stem + ".ok.cpp"})), Words{});
}

INSTANTIATE_TEST_SUITE_P(Cases, Hazard,
                         testing::ValuesIn(namesIn("tests/cases/hazards",
                                                   ".bad.cpp")),
                         ByFileName());

TEST_P(Pair, IsReportedExactlyWhenItFailsUnderASanitizer) {
  std::string File = sourcePath("tests/cases/pairs/" + GetParam() + ".cpp");
  expectMarked(File, lint({File}, {"-DBUG=1"}));
  EXPECT_EQ(rulesOf(lint({File}, {"-DBUG=0"})), Words{});
  for (std::string Bug : {"0", "1"}) {
    Outcome Built = run({"clang++-22", "-std=c++20", "-fsanitize=address",
                         "-fuse-ld=lld", "-DBUG=" + Bug, File});
    ASSERT_EQ(Built.Status, 0) << Built.Err;
    // The leak checker needs ptrace, which a container may deny.
    Outcome Ran =
        run({"env", "ASAN_OPTIONS=detect_leaks=0:symbolize=0", "./a.out"});
    EXPECT_EQ(Ran.Status != 0, Bug == "1") << Ran.Err;
  }
}

INSTANTIATE_TEST_SUITE_P(Cases, Pair,
                         testing::ValuesIn(namesIn("tests/cases/pairs",
                                                   ".cpp")),
                         ByFileName());

TEST_F(Lint, LeavesSafeIdiomsAlone) {
  for (const char *Library : {"-stdlib=libstdc++", "-stdlib=libc++"})
    for (const Finding &Each :
         lint({sourcePath("tests/cases/safe-idioms.cpp")}, {Library}))
      ADD_FAILURE() << Library << ' ' << toString(Each.Where) << ": "
                    << Each.Message;
}

TEST_P(RulePage, ShowsABadExampleAndAGoodOne) {
  Outcome Explained = awaitlens({"explain", GetParam()});
  auto Example = [&](llvm::StringRef Heading) {
    llvm::StringRef Section =
        llvm::StringRef(Explained.Out).split(Heading).second;
    return "#include <functional>\n#include <map>\n#include <mutex>\n" +
           Section.split("```cpp\n").second.split("```").first.str();
  };
  Words Only{"--checks=-*," + GetParam()};
  EXPECT_EQ(rulesIn(Example("## Bad"), Only), Words{GetParam()});
  EXPECT_TRUE(has(Example("## Good"), "co_"));
  EXPECT_EQ(rulesIn(Example("## Good"), Only), Words{});
}

// The examples of frame-too-large need a limit, and are tested with the
// budgets.
INSTANTIATE_TEST_SUITE_P(Rules, RulePage, testing::ValuesIn([] {
                           Words Rules = namesIn("docs/rules", ".md");
                           std::erase(Rules, "frame-too-large");
                           return Rules;
                         }()),
                         ByFileName());

} // namespace
} // namespace awaitlens::test
