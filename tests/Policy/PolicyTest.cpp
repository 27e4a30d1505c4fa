#include "Policy/Policy.h"
#include "Policy/Baseline.h"
#include "Support/Workspace.h"
#include "llvm/ADT/StringExtras.h"
#include <gtest/gtest.h>

namespace awaitlens::test {
namespace {

using Lines = std::vector<unsigned>;

Finding findingAt(unsigned Line, Rule Kind = Rule::DanglingArgument) {
  return {.Where = {"a.cpp", Line, 1},
          .Kind = Kind,
          .Subject = "text",
          .Function = "f"};
}

Lines linesOf(const std::vector<Finding> &Findings) {
  Lines Found;
  for (const Finding &Each : Findings)
    Found.push_back(Each.Where.Line);
  return Found;
}

class Policy : public testing::Test {
protected:
  Selection select(std::vector<Finding> Findings,
                   const PolicyOptions &Options = {}) {
    ConfigFinder Configs(Project.path());
    SourceFiles Sources(Project.path());
    return llvm::cantFail(
        selectFindings(std::move(Findings), Options, Configs, Sources));
  }

  /// Writes a.cpp, with '@' for the comments' keyword, which clang-tidy would
  /// obey here. Each line that has "bug" gets a finding.
  std::vector<Finding> plant(llvm::StringRef Source) {
    std::string Text = llvm::join(llvm::split(Source, '@'), "NO"
                                                            "LINT");
    Project.write("a.cpp", Text);
    std::vector<Finding> Findings;
    unsigned Number = 0;
    for (llvm::StringRef Line : llvm::split(Text, '\n')) {
      ++Number;
      if (Line.contains("bug"))
        Findings.push_back(findingAt(Number));
    }
    return Findings;
  }

  std::string baselineOf(llvm::StringRef Source) {
    std::vector<Finding> Findings = plant(Source);
    SourceFiles Sources(Project.path());
    std::string Text;
    llvm::raw_string_ostream OS(Text);
    writeBaseline(Findings, Sources, OS);
    return Text;
  }

  Lines newSince(const std::string &Saved, std::vector<Finding> Findings) {
    SourceFiles Sources(Project.path());
    applyBaseline(llvm::cantFail(readBaseline(Project.write("b.json", Saved))),
                  Findings, Sources);
    return linesOf(Findings);
  }

  Workspace Project;
};

TEST_F(Policy, CommentsSuppress) {
  const std::pair<const char *, Lines> Cases[] = {
      {"bug // @\nbug", {2}},
      {"bug // @(awaitlens-dangling-argument): why", {}},
      {"bug /* @(misc-x, awaitlens-dangling-*) */", {}},
      {"bug // @(awaitlens-escaping-borrow)", {1}},
      {"bug // @(bugprone-*)", {1}},
      {"bug // @()", {1}},
      {"bug // @ISH", {1}},
      {"bug // @NEXTLINE(awaitlens-*)\r\nbug\r\nbug", {1, 3}},
      {"// @NEXTLINE\n\nbug", {3}},
      {"bug\n// @BEGIN\nbug\n// @BEGIN(x)\n// @END(x)\nbug\n// @END\nbug",
       {1, 8}},
      {"// @BEGIN(x)\nbug\n// @END(x)", {2}}};
  for (const auto &[Source, Left] : Cases) {
    std::vector<Finding> Planted = plant(Source);
    Selection Selected = select(Planted);
    EXPECT_EQ(linesOf(Selected.Findings), Left) << Source;
    EXPECT_EQ(Selected.Suppressed, Planted.size() - Left.size()) << Source;
    EXPECT_TRUE(Selected.Warnings.empty()) << Source;
  }
}

TEST_F(Policy, ABrokenCommentWarnsAndSuppressesNothing) {
  const std::pair<const char *, const char *> Cases[] = {
      {"// @BEGIN\nbug", "BEGIN has no matching end"},
      {"bug\n// @END", "END has no matching beginning"},
      {"bug // @(awaitlens-dangling-arg)", "did you mean 'dangling-argument'"}};
  for (auto [Source, Warning] : Cases) {
    Selection Selected = select(plant(Source));
    EXPECT_EQ(Selected.Findings.size(), 1U) << Source;
    ASSERT_EQ(Selected.Warnings.size(), 1U) << Source;
    EXPECT_NE(Selected.Warnings[0].find(Warning), std::string::npos);
  }
}

TEST_F(Policy, ChecksApplyInOrderAfterTheConfiguration) {
  Project.write(".awaitlens.yaml", "rules: {escaping-borrow: off}");
  const std::pair<const char *, Lines> Cases[] = {
      {"", {1, 2}},
      {"*", {1, 2, 3, 4}},
      {"-*,awaitlens-dangling-*", {1, 2}},
      {"-dangling-*, dangling-capture", {2}},
      {"escaping-borrow,-*-capture", {1, 3}}};
  for (const auto &[Checks, Left] : Cases)
    EXPECT_EQ(linesOf(select({findingAt(1), findingAt(2, Rule::DanglingCapture),
                              findingAt(3, Rule::EscapingBorrow),
                              findingAt(4, Rule::SelfReferentialFrame)},
                             {Checks})
                          .Findings),
              Left)
        << Checks;
  EXPECT_EQ(llvm::toString(validateChecks("-*,lock")),
            "--checks: unknown rule 'lock'; did you mean "
            "'lock-across-suspend'?");
}

TEST_F(Policy, UnprovenFindingsNeedStrict) {
  Finding Unproven = findingAt(1);
  Unproven.Strict = true;
  EXPECT_TRUE(select({Unproven}).Findings.empty());
  EXPECT_EQ(select({Unproven}).Unproven, 1U);
  EXPECT_EQ(select({Unproven}, {.Strict = true}).Findings.size(), 1U);
  Project.write(".awaitlens.yaml", "strict: true");
  EXPECT_EQ(select({Unproven}).Findings.size(), 1U);
}

TEST_F(Policy, TheConfigurationSetsSeveritiesAndPaths) {
  Project.write(".awaitlens.yaml",
                "rules: {dangling-argument: error}\nexclude: vendor");
  Finding Vendored = findingAt(2);
  Vendored.Where.File = "vendor/v.h";
  std::vector<Finding> Left = select({findingAt(1), Vendored}).Findings;
  ASSERT_EQ(linesOf(Left), Lines{1});
  EXPECT_EQ(Left[0].Level, Severity::Error);
}

TEST_F(Policy, FingerprintsSurviveMovesAndRewording) {
  std::vector<Finding> Before = select({findingAt(1), findingAt(2)}).Findings;
  Finding Moved = findingAt(40);
  Moved.Message = "other words";
  EXPECT_EQ(select({Moved}).Findings[0].Fingerprint, Before[0].Fingerprint);
  EXPECT_NE(Before[0].Fingerprint, Before[1].Fingerprint);
  Moved.Subject = "other";
  EXPECT_NE(select({Moved}).Findings[0].Fingerprint, Before[0].Fingerprint);
  // Code hosts store it, so it is the same in every release.
  EXPECT_EQ(Before[0].Fingerprint, "17358eea808dd3faef9d916bdd5fc3e1");
}

TEST_F(Policy, ABaselineExcusesOnlyTheOldFindings) {
  std::string Saved = baselineOf("bug(1);\nbug(2);");
  EXPECT_EQ(baselineOf("\n\nbug(2);\n  bug(1);"), Saved);
  EXPECT_EQ(newSince(Saved, plant("\n\nbug( 2 );\nbug(one);")), Lines{});
  EXPECT_EQ(newSince(Saved, plant("bug(0);\nbug(1);\nbug(2);")), Lines{1});
  EXPECT_EQ(newSince(Saved, {findingAt(1, Rule::EscapingBorrow)}), Lines{1});
}

TEST_F(Policy, ABaselineSurvivesWindowsAndLatin1) {
  std::vector<Finding> Findings = plant("bug(); // caf\xE9");
  std::string Saved = baselineOf("bug(); // caf\xE9");
  EXPECT_EQ(
      newSince("\xEF\xBB\xBF" + llvm::join(llvm::split(Saved, '\n'), "\r\n"),
               Findings),
      Lines{});
}

TEST_F(Policy, ADamagedBaselineIsRefused) {
  const std::pair<const char *, const char *> Cases[] = {
      {"", "the file is empty or not JSON"},
      {R"({"baseline_version": 1, "findings": [)", "the file is truncated"},
      {R"({"schema_version": 1, "findings": []})",
       "the key 'baseline_version' is missing"},
      {R"({"baseline_version": 2})", "unknown baseline version 2"}};
  for (auto [Text, Cause] : Cases) {
    std::string File = Project.write("b.json", Text);
    std::string Error = llvm::toString(readBaseline(File).takeError());
    EXPECT_TRUE(Error.starts_with(File)) << Error;
    EXPECT_NE(Error.find(Cause), std::string::npos) << Error;
  }
}

} // namespace
} // namespace awaitlens::test
