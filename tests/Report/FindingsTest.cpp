#include "Report/Findings.h"
#include "Sample.h"
#include "Support/Workspace.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

namespace awaitlens::test {
namespace {

/// Special in one format or another, and last a byte that is not UTF-8.
constexpr const char *Hostile = " \"\\,%0A\n::error::x\r\x1B[2J[a](b){0}\xE9";

/// The value at a path such as "runs.0.tool", as text.
std::string at(const std::string &Json, llvm::StringRef Path) {
  llvm::json::Value Root = llvm::cantFail(llvm::json::parse(Json));
  const llvm::json::Value *Here = &Root;
  for (llvm::StringRef Step : llvm::split(Path, '.')) {
    if (const llvm::json::Array *List = Here->getAsArray()) {
      size_t Index = std::stoul(Step.str());
      Here = Index < List->size() ? &(*List)[Index] : nullptr;
    } else {
      Here = Here->getAsObject()->get(Step);
    }
    if (!Here)
      return "missing";
  }
  if (std::optional<llvm::StringRef> Text = Here->getAsString())
    return Text->str();
  return capture([&](auto &OS) { OS << *Here; });
}

class Findings : public testing::Test {
protected:
  std::string text() {
    SourceFiles Sources(Project.path());
    return capture(
        [&](auto &OS) { writeDiagnostics(Sample.Findings, Sources, OS); });
  }
  std::string sarif() {
    SourceFiles Sources(Project.path());
    return capture([&](auto &OS) { writeSarif(Sample, Sources, OS); });
  }
  std::string gitHub() {
    return capture(
        [&](auto &OS) { writeGitHubAnnotations(Sample, OS, llvm::nulls()); });
  }
  std::string gitLab() {
    return capture([&](auto &OS) { writeGitLabReport(Sample, OS); });
  }

  Workspace Project;
  Result Sample = sampleResult();
};

TEST_F(Findings, TextIsClangsFormat) {
  Project.write("a.cpp", "\xEF\xBB\xBF//\r\n\t start();\r\n\xC3\xA9}\r\n");
  EXPECT_EQ(text(),
            "a.cpp:2:3: warning: text dangles [awaitlens-dangling-argument]\n"
            "    2 |          start();\n"
            "      |          ^\n"
            "a.cpp:3:3: note: it dies\n"
            "    3 | \xC3\xA9}\n"
            "      |  ^\n"
            "a.cpp:4:3: note: it is used\n"
            "a.cpp:2:3: note: copy it\n");
}

TEST_F(Findings, TextCannotDriveATerminalOrFloodIt) {
  Sample = sampleResult(Hostile);
  Project.write(Sample.Units[0].File, "\n\x1B[2J" + std::string(1 << 20, 'x'));
  std::string Text = text();
  EXPECT_EQ(Text.find_first_of("\x1B\r\xE9"), std::string::npos);
  EXPECT_EQ(llvm::count(Text, '\n'), 6);
  EXPECT_LT(Text.size(), 2000U);
}

TEST_F(Findings, SarifTellsTheStory) {
  Project.write("a.cpp", "\n\xC3\xA9x\n");
  std::string Log = sarif();
  EXPECT_TRUE(isValidSarif(Log));
  std::string Found = at(Log, "runs.0.results.0");
  EXPECT_EQ(at(Found, "ruleId"), "dangling-argument");
  EXPECT_EQ(
      at(Log, "runs.0.tool.driver.rules." + at(Found, "ruleIndex") + ".id"),
      "dangling-argument");
  EXPECT_EQ(at(Found, "partialFingerprints.awaitlens/v1"), "f00d");
  std::string Place = at(Found, "locations.0.physicalLocation");
  EXPECT_EQ(at(Place, "artifactLocation.uri"), "a.cpp");
  EXPECT_EQ(at(Place, "region.startColumn"), "2");
  EXPECT_EQ(at(Found, "codeFlows.0.threadFlows.0.locations.1.location."
                      "message.text"),
            "it is used");
  EXPECT_EQ(at(Log, "runs.0.invocations.0.executionSuccessful"), "true");
  EXPECT_FALSE(
      isValidSarif(Log.replace(Log.rfind("\"warning\""), 9, "\"serious\"")));
}

TEST_F(Findings, SarifKeepsTextAsText) {
  Sample = sampleResult(Hostile);
  std::string Log = sarif();
  EXPECT_TRUE(isValidSarif(Log));
  EXPECT_TRUE(has(at(Log, "runs.0.results.0.message.text"), "\\[a\\](b){{0}}"));
  EXPECT_TRUE(at(Log, "runs.0.results.0.locations.0.physicalLocation."
                      "artifactLocation.uri")
                  .starts_with("a.cpp%20%22%5C%2C%250A%0A%3A%3Aerror"));
}

TEST_F(Findings, GitHubGetsOneCommandForEach) {
  EXPECT_EQ(gitHub(), "::warning file=a.cpp,line=2,col=3,"
                      "title=awaitlens-dangling-argument::text dangles%0A"
                      "a.cpp:3:3: it dies%0Aa.cpp:4:3: it is used%0Acopy it\n");
  Sample = sampleResult(Hostile);
  std::string Line = gitHub();
  EXPECT_EQ(Line.find_first_of("\r\n"), Line.size() - 1);
  EXPECT_TRUE(Line.starts_with(
      "::warning file=a.cpp \"\\%2C%250A%0A%3A%3Aerror%3A%3Ax%0D"));
}

TEST_F(Findings, GitLabGetsItsRequiredFields) {
  Sample = sampleResult(Hostile);
  std::string Issue = at(gitLab(), "0");
  EXPECT_EQ(at(Issue, "check_name"), "awaitlens-dangling-argument");
  EXPECT_EQ(at(Issue, "severity"), "major");
  EXPECT_EQ(at(Issue, "fingerprint"), "f00d");
  EXPECT_EQ(at(Issue, "location.lines.begin"), "2");
  EXPECT_EQ(at(Issue, "location.path"),
            llvm::json::fixUTF8(Sample.Units[0].File));
  EXPECT_EQ(at(Issue, "description"),
            llvm::json::fixUTF8(Sample.Findings[0].Message));
}

TEST_F(Findings, AFailedUnitIsReportedInEachFormat) {
  Sample.Findings.clear();
  EXPECT_EQ(gitHub(), "");
  EXPECT_EQ(gitLab(), "[]\n");
  Sample.Units.push_back({"b.cpp", UnitStatus::Failed, "no such header"});
  EXPECT_TRUE(gitHub().starts_with("::error file=b.cpp,"));
  EXPECT_EQ(at(gitLab(), "0.content.body"), "no such header");
  EXPECT_EQ(at(sarif(), "runs.0.invocations.0.executionSuccessful"), "true");
  EXPECT_TRUE(isValidSarif(sarif()));
}

} // namespace
} // namespace awaitlens::test
