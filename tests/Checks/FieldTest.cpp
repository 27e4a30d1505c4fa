// Bugs with the layers of real projects, and the models against their
// libraries.
#include "Checks/Lint.h"

namespace awaitlens::test {
namespace {

class Field : public LintEach {};
class Library : public LintEach {};

TEST_P(Field, IsToldFromItsFix) {
  std::string File = sourcePath("tests/cases/field/" + GetParam() + ".cpp");
  MarkedLines Marked(File, read(File));
  std::vector<Finding> Found =
      lint({File}, {"-DBUG=1", "-isystem" + sourcePath("tests/cases")});
  EXPECT_FALSE(Marked.toldBy(Found).empty());
  EXPECT_EQ(rulesOf(lint({File}, {"-DBUG=0"})), Words{});
}
INSTANTIATE_TEST_SUITE_P(Cases, Field,
                         testing::ValuesIn(namesIn("tests/cases/field",
                                                   ".cpp")),
                         ByFileName());

TEST_P(Library, HasFindingsOnItsMarkedLinesOnly) {
  std::string Tools = buildPath("tools/libraries/include");
  Words Flags{"-isystem" + Tools, "-DGLOG_USE_GLOG_EXPORT"};
  if (GetParam() == "qcoro") {
    Flags = qtFlags();
  } else if (GetParam() == "generator") {
    Tools = buildPath("tools/gcc14");
    std::string Target =
        llvm::StringRef(run({"uname", "-m"}).Out).trim().str() +
        "-conda-linux-gnu";
    Flags = {"-std=c++23", "--gcc-toolchain=" + Tools, "--target=" + Target,
             "--sysroot=" + Tools + "/" + Target + "/sysroot"};
  }
  if (GetParam() != "qcoro" && !std::filesystem::exists(Tools))
    GTEST_SKIP() << "scripts/test takes these headers from conda-forge";
  std::string File = sourcePath("tests/cases/libraries/" + GetParam() + ".cpp");
  MarkedLines Marked(File, read(File));
  EXPECT_EQ(Marked.toldBy(lint({File}, Flags)), Marked.Lines);
}
INSTANTIATE_TEST_SUITE_P(Cases, Library,
                         testing::ValuesIn(namesIn("tests/cases/libraries",
                                                   ".cpp")),
                         ByFileName());

} // namespace
} // namespace awaitlens::test
