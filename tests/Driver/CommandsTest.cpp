// The command line, end to end.
#include "Driver/Checkout.h"

#include "llvm/ADT/StringExtras.h"

namespace awaitlens::test {
namespace {

const std::string Hazard = "src/hazard.cpp";

void addHazard(Checkout &Work) {
  Work.write(Hazard, Work.read(sourcePath(
                         "tests/cases/hazards/stored-task-temporary.bad.cpp")));
  Work.compile(Hazard, "clang++-22 -std=c++20 -I" + sourcePath("tests/cases"));
}

TEST(Commands, VersionNamesLlvm) {
  Outcome Done = Checkout().awaitlens({"--version"});
  EXPECT_EQ(Done.Status, 0);
  EXPECT_TRUE(has(Done.Out, "LLVM 22."));
}

TEST(Commands, HelpHasOurOptionsOnlyAndTheManualHasThemAll) {
  Checkout Work;
  std::string Overview = Work.awaitlens({"--help"}).Out;
  std::string Manual = Work.read(sourcePath("docs/commands.md"));
  for (std::string Name : {"audit", "show", "lint", "report", "merge",
                           "explain", "diff", "graph", "shrink"}) {
    EXPECT_TRUE(has(Overview, "  awaitlens " + Name));
    Outcome Help = Work.awaitlens({Name, "--help"});
    EXPECT_EQ(Help.Status, 0);
    EXPECT_TRUE(has(Help.Out, "Examples:\n  awaitlens "));
    for (llvm::StringRef Line : llvm::split(Help.Out, '\n'))
      if (Line.starts_with("  -"))
        EXPECT_TRUE(has(
            Manual, "`" + Line.ltrim()
                              .take_until([](char Letter) {
                                return llvm::StringRef(" ,[").contains(Letter);
                              })
                              .str()));
  }
}

TEST(Commands, WrongUsageNamesTheCause) {
  Checkout Work;
  const std::pair<std::string, std::string> Cases[] = {
      {"", "Usage:"},
      {"audti", "did you mean 'audit'"},
      {"audit", "no input"},
      {"audit gone.cpp", "gone.cpp: No such file"},
      {"audit -p src", "no compile_commands.json"},
      {"audit --tpo 3", "did you mean '--top'"},
      {"audit --top", "--top needs a value"},
      {"audit --top -1", "whole number"},
      {"audit --strict=no", "takes no value"},
      {"audit --format=xml", "one of text, json"},
      {"audit src/a.cpp -std=c++20", "compiler flags go after --"},
      {"audit src/a.cpp -- -fno-such-thing", "-fno-such-thing"},
      {"audit src/a.cpp -- @gone.rsp", "gone.rsp"},
      {"audit src/a.cpp -- -I", "-I needs a value"},
      {"audit src/a.cpp --shard 3/2", "K/N"},
      {"audit src/a.cpp --timeout 0", "above 0"},
      {"audit src/a.cpp --memory-limit lots", "512M"},
      {"audit src/a.cpp '--header-filter=('", "--header-filter"},
      {"audit src/a.cpp --gcc=no-such-gcc", "no-such-gcc"},
      {"audit src/a.cpp --exclude a.cpp", "leaves no unit"},
      {"audit src/a.cpp --config gone.yaml", "gone.yaml"},
      {"audit src/a.cpp -o gone/out.txt", "cannot write gone/out.txt"},
      {"audit src/a.cpp --from x.json", "--from"},
      {"audit --from x.json -p build", "takes no -p"},
      {"lint src/a.cpp --checks=dangling-argumnet", "dangling-argument"},
      {"lint src/a.cpp --max-frame-size=big", "--max-frame-size"},
      {"lint src/a.cpp --baseline gone.json", "gone.json"},
      {"show", "needs a coroutine"},
      {"show fil1 src/a.cpp -- -Iinclude", "fill"},
      {"report src/a.cpp", "needs -o"},
      {"merge", "needs the results"},
      {"explain dangling", "did you mean"}};
  for (const auto &[Line, Cause] : Cases) {
    Outcome Done = Work.shell("$0 " + Line);
    EXPECT_EQ(Done.Status, 2) << Line;
    // A unit that fails still gets a result, which says that it is incomplete.
    EXPECT_TRUE(Done.Out.empty() || has(Done.Out, "Incomplete")) << Line;
    EXPECT_TRUE(has(Done.Err, Cause));
  }
}

TEST(Commands, AFileAloneGetsDefaultFlagsAndSaysSo) {
  Checkout Work;
  Work.write("one.cpp",
             Work.read("include/task.h") + coroutineKeeping("fill", "40"));
  Outcome Done = Work.awaitlens({"audit", "one.cpp"});
  EXPECT_EQ(Done.Status, 0);
  EXPECT_TRUE(has(Done.Out, "-std=c++20 -O2"));
  EXPECT_TRUE(has(Done.Out, "one.cpp:"));
  EXPECT_TRUE(has(Work.awaitlens({"lint", "one.cpp"}).Err, "-std=c++20"));
  EXPECT_EQ(Work.audit({"one.cpp", "--", "-O1"}).Units[0].Tools->Optimization,
            "-O1");
}

TEST(Commands, AFileWithoutCoroutinesSaysSo) {
  Checkout Work;
  Work.write("plain.cpp", "int main() {}");
  Outcome Done = Work.awaitlens({"audit", "plain.cpp"});
  EXPECT_EQ(Done.Status, 0);
  EXPECT_TRUE(has(llvm::StringRef(Done.Out).lower(), "no coroutine"));
}

TEST(Commands, AFileThatDoesNotCompileGetsTheCompilersError) {
  Checkout Work;
  Work.write("bad.cpp", "int main() { return \x1b[2Jmissing; }");
  for (std::string Name : {"audit", "lint"}) {
    Outcome Done = Work.awaitlens({Name, "bad.cpp"});
    EXPECT_EQ(Done.Status, 2);
    EXPECT_TRUE(has(Done.Err, "bad.cpp:1:21: error: "));
    EXPECT_FALSE(has(Done.Err, "\x1b"));
  }
}

TEST(Commands, AuditNarrowsItsTable) {
  Checkout Work;
  Work.addUnit("small", 8);
  Work.addUnit("large", 800);
  std::string Top = Work.awaitlens({"audit", "--top", "1"}).Out;
  EXPECT_TRUE(has(Top, "large.cpp"));
  EXPECT_FALSE(has(Top, "small.cpp"));
  std::string Filtered = Work.awaitlens({"audit", "--filter=sma"}).Out;
  EXPECT_FALSE(has(Filtered, "large.cpp"));
  EXPECT_TRUE(has(Filtered, "small.cpp"));
}

TEST(Commands, ShowTakesANameOrAPlace) {
  Checkout Work;
  Work.compile("src/a.cpp");
  std::string ByName = Work.awaitlens({"show", "fill"}).Out;
  EXPECT_TRUE(has(ByName, "kept"));
  EXPECT_EQ(Work.shell("cd src; $0 show a.cpp:4").Out, ByName);
  for (auto [Format, Sign] :
       {std::pair("lowered", "switch"), std::pair("dot", "digraph"),
        std::pair("mermaid", "-->")})
    EXPECT_TRUE(
        has(Work.awaitlens({"show", "fill", "--format", Format}).Out, Sign));
}

TEST(Commands, ASavedResultServesEveryCommand) {
  Checkout Work;
  addHazard(Work);
  Work.auditJson({"-o", "saved.json"});
  for (std::string Line :
       {"audit", "audit --format=json", "show store", "lint --no-fixes",
        "lint --no-fixes --format=sarif", "lint --no-fixes --max-frame-size=8",
        "report -o -"}) {
    Outcome Direct = Work.shell("$0 " + Line);
    Outcome Saved = Work.shell("cd src; $0 " + Line + " --from ../saved.json");
    EXPECT_NE(Direct.Out, "") << Line;
    EXPECT_EQ(Saved.Out, Direct.Out) << Line;
    EXPECT_EQ(Saved.Status, Direct.Status) << Line;
  }
  Work.awaitlens({"lint", "--format=json", "-o", "lint.json"});
  EXPECT_TRUE(
      has(Work.awaitlens({"audit", "--from=lint.json"}).Err, "has no frames"));
}

TEST(Commands, LintsStatusIsOneForFindingsAndTwoForAFailedUnit) {
  Checkout Work;
  addHazard(Work);
  for (std::string Format : {"text", "json", "sarif", "github", "gitlab"}) {
    Outcome Done = Work.awaitlens({"lint", "--format", Format});
    EXPECT_EQ(Done.Status, 1);
    EXPECT_TRUE(has(Done.Out, "dangling-argument"));
  }
  EXPECT_EQ(Work.awaitlens({"audit"}).Status, 0);
  EXPECT_EQ(Work.awaitlens({"lint", "--checks=-dangling-*"}).Status, 0);
  Work.compile("src/gone.cpp");
  Outcome Done = Work.awaitlens({"lint"});
  EXPECT_EQ(Done.Status, 2);
  EXPECT_TRUE(has(Done.Out, "dangling-argument"));
  EXPECT_TRUE(has(Done.Err, "src/gone.cpp was not analysed"));
}

TEST(Commands, LintComputesFramesOnlyForALimit) {
  Checkout Work;
  Work.compile("src/a.cpp");
  auto Lint = [&](const std::string &More) {
    return parsed(Work.shell("$0 lint --format=json " + More).Out);
  };
  EXPECT_FALSE(Lint("").HasFrames);
  EXPECT_TRUE(Lint("--max-frame-size=1KiB").Findings.empty());
  EXPECT_EQ(Lint("--max-frame-size=99").Findings.at(0).Kind,
            Rule::FrameTooLarge);
  Work.write(".awaitlens.yaml", "max-frame-size: 99\n");
  EXPECT_EQ(Lint("").Findings.size(), 1U);
}

TEST(Commands, ABaselineExcusesOldFindingsOnly) {
  Checkout Work;
  addHazard(Work);
  const Words Lint = {"lint", "--baseline=known.json"};
  EXPECT_EQ(Work.awaitlens({"lint", "--write-baseline=known.json"}).Status, 0);
  Work.write(Hazard, "\n\n" + Work.read(Hazard));
  EXPECT_EQ(Work.awaitlens(Lint).Status, 0);
  Work.write(Hazard, Work.read(Hazard) + R"(Task<> added() {
  auto later = store(make_text());
  co_await later;
})");
  Outcome Done = Work.awaitlens(Lint);
  EXPECT_EQ(Done.Status, 1);
  EXPECT_TRUE(has(Done.Err, "1 finding in 1 unit; 1 in the baseline"));

  std::string Known = Work.read("known.json");
  Work.compile("src/gone.cpp");
  EXPECT_EQ(Work.awaitlens({"lint", "--write-baseline=known.json"}).Status, 2);
  EXPECT_EQ(Work.read("known.json"), Known);
}

TEST(Commands, ReportHoldsTheSourceUnlessToldNotTo) {
  Checkout Work;
  Work.write("src/a.cpp", Work.read("src/a.cpp") + "// trade secret\n");
  Work.compile("src/a.cpp");
  auto Report = [&](const std::string &More) {
    EXPECT_EQ(Work.shell("$0 report -o report.html " + More).Status, 0);
    return Work.read("report.html");
  };
  EXPECT_NE(Report("").find("trade secret"), std::string::npos);
  EXPECT_EQ(Report("--no-source").find("trade secret"), std::string::npos);
  Work.auditJson({"--extra-arg=-DSIZE=77777", "-o", "old.json"});
  EXPECT_NE(Report("--compare old.json").find("77777"), std::string::npos);
}

TEST(Commands, ExplainListsAndPrintsTheRules) {
  Checkout Work;
  EXPECT_TRUE(has(Work.awaitlens({"explain"}).Out, "frame-too-large"));
  EXPECT_EQ(Work.awaitlens({"explain", "awaitlens-frame-too-large"}).Out,
            Work.read(sourcePath("docs/rules/frame-too-large.md")));
}

} // namespace
} // namespace awaitlens::test
