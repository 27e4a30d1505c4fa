// Misses and false findings of real projects, and code that once took too long.
#include "Checks/Lint.h"
#include "llvm/Support/FormatVariadic.h"

namespace awaitlens::test {
namespace {

class Idiom : public LintEach {};
class Costly : public LintEach {};

TEST_P(Idiom, HasFindingsOnItsMarkedLinesHoweverLibrariesAreIncluded) {
  std::string File = sourcePath("tests/cases/idioms/" + GetParam() + ".cpp");
  std::string Source = read(File);
  MarkedLines Marked(File, Source);
  Words Arguments{File};
  if (llvm::StringRef(Source).contains("// Quiet with --strict too."))
    Arguments.emplace_back("--strict");

  for (std::string Include : {"-I", "-isystem"})
    EXPECT_EQ(
        Marked.toldBy(lint(Arguments, {Include + sourcePath("tests/cases")})),
        Marked.Lines)
        << Include;
}

INSTANTIATE_TEST_SUITE_P(Cases, Idiom,
                         testing::ValuesIn(namesIn("tests/cases/idioms",
                                                   ".cpp")),
                         ByFileName());

TEST_P(Costly, IsCheckedWithinTheBudget) {
  lint({sourcePath("tests/cases/cost/" + GetParam() + ".cpp")});
  EXPECT_EQ(llvm::cantFail(readResult(path("lint.json"))).Unchecked.size(), 0U);
}

INSTANTIATE_TEST_SUITE_P(Cases, Costly,
                         testing::ValuesIn(namesIn("tests/cases/cost", ".cpp")),
                         ByFileName());

TEST_F(Lint, AFunctionOverItsBudgetIsNamedInEveryFormat) {
  std::string Code =
      "#include \"job.h\"\nbool coin();\nTask tangle(int *p0) {\n";
  for (int Index = 1; Index < 1500; ++Index)
    Code += llvm::formatv("int v{0}, *p{0} = coin() ? &v{0} : p{1};\n", Index,
                          Index - 1);
  write("a.cpp", Code + "co_await Io{}; }");
  EXPECT_EQ(rulesOf(lint({"a.cpp"})), Words{});
  for (std::string Format : {"text", "json", "sarif", "github", "gitlab"}) {
    Outcome Ran = awaitlens({"lint", "--from=lint.json", "--format=" + Format});
    EXPECT_TRUE(has(Ran.Err, "a.cpp:3:6: 'tangle' was not fully checked"));
    EXPECT_TRUE(has(Ran.Err, "; 1 not fully checked"));
    EXPECT_TRUE(Format == "text" || has(Ran.Out, "tangle")) << Format;
  }
}

TEST_F(Lint, ChecksAHeadersFunctionThatLeadsToATask) {
  write("a.h",
        "#include \"mini_coro.h\"\n"
        "inline Task<> handle(const int &n) { co_await yield(); (void)+n; }\n"
        "inline void route(const int &n) { spawn(handle(n)); }\n"
        "inline void parse() { route(1); }\n");
  write("a.cpp", "#include \"a.h\"");
  EXPECT_EQ(rulesOf(lint({"a.cpp"})), Words{"dangling-argument"});
}

TEST_F(Lint, AnUnprovenFindingNamesItsDoubt) {
  write("a.cpp", "#include \"mini_coro.h\"\nTask<> unseen(const int &);\nvoid "
                 "f() { int n = 1; spawn(unseen(n)); }");
  std::vector<Finding> Found = lint({"a.cpp", "--strict"});
  ASSERT_EQ(Found.size(), 1U);
  EXPECT_TRUE(has(Found[0].Message,
                  "; unproven, since it depends on code that was not read"));
}

TEST_F(Lint, DumpsTheAnalysisOfTheNamedFunctions) {
  write(
      "a.cpp",
      "void keep(int **where, int *what) { *where = what; }\nvoid other() {}");
  Outcome Ran = awaitlens({"lint", "a.cpp", "--dump-flow=ke*"});
  EXPECT_TRUE(has(Ran.Err, "argument1 holds argument2"));
  EXPECT_FALSE(has(Ran.Err, "other"));
}

} // namespace
} // namespace awaitlens::test
