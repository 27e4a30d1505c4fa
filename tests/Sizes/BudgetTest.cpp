#include "Support/Project.h"
#include "llvm/ADT/StringExtras.h"

namespace awaitlens::test {
namespace {

using llvm::StringRef;

class Budget : public Project {
protected:
  Result lint(std::vector<std::string> Arguments) const {
    Arguments.insert(Arguments.begin(), {"lint", "--format=json"});
    Outcome Ran = awaitlens(std::move(Arguments));
    Result Document = llvm::cantFail(parseResult(Ran.Out, "stdout"));
    EXPECT_EQ(Ran.Status, Document.Findings.empty() ? 0 : 1) << Ran.Err;
    return Document;
  }

  std::string overLimit(std::vector<std::string> Arguments) const {
    std::vector<std::string> Names;
    for (const Finding &Each : lint(std::move(Arguments)).Findings)
      if (Each.Kind == Rule::FrameTooLarge)
        Names.push_back(Each.Function);
    return llvm::join(Names, " ");
  }

  /// The first code block of a language under a heading of a page.
  std::string example(const std::string &Page, StringRef Heading,
                      const std::string &Language) const {
    std::string Text = read(sourcePath("docs/" + Page));
    StringRef Section = StringRef(Text).split(Heading).second;
    return Section.split("```" + Language).second.split("```").first.str();
  }
};

TEST_F(Budget, HoldsToTheByteAndNamesTheLargestOccupants) {
  writeUnit("a.cpp", R"(Task f() {
  char small[100];
  touch(small);
  HOLD(large, 900, Pause{});
})");
  uint64_t Size = named(audit(), "f").Layout->Size;
  EXPECT_EQ(overLimit({"a.cpp", "--max-frame-size", std::to_string(Size)}), "");
  Result Over = lint({"a.cpp", "--max-frame-size", std::to_string(Size - 1)});
  ASSERT_EQ(Over.Findings.size(), 1U);
  EXPECT_TRUE(has(Over.Findings[0].Message, "'large' (900), 'small' (100)"));
  EXPECT_EQ(Over.Findings[0].Notes.at(1).Where.Line, 3U);
  EXPECT_EQ(overLimit({"--from", "saved.json", "--max-frame-size=999"}), "f");
}

TEST_F(Budget, LintComputesFramesOnlyWithALimit) {
  writeUnit("a.cpp", "Task f() { HOLD(data, 900, Pause{}); }");
  EXPECT_FALSE(lint({"a.cpp"}).HasFrames);
  EXPECT_TRUE(lint({"a.cpp", "--max-frame-size=2000"}).HasFrames);
}

TEST_F(Budget, TheManualsLimitsApplyByNamePathAndTaskType) {
  write(".awaitlens.yaml", example("budgets.md", "## A limit", "yaml"));
  writeUnit("a.cpp", R"(namespace asio {
template <class> struct awaitable {
  struct promise_type : Task::promise_type { awaitable get_return_object(); };
};
}
struct Importer { Task load(); };
Task Importer::load() { HOLD(data, 9000, Pause{}); }
Task huge() { HOLD(data, 9000, Pause{}); }
Task medium() { HOLD(data, 2000, Pause{}); }
asio::awaitable<void> typed() { HOLD(data, 2000, Pause{}); })");
  write("firmware/b.cpp", R"(#include "../task.h"
Task tick() { HOLD(data, 300, Pause{}); })");
  EXPECT_EQ(overLimit({"a.cpp", "firmware/b.cpp"}), "huge typed tick");
}

TEST_F(Budget, ReportsATemplateOnceAndAnEstimateOnlyWhenStrict) {
  writeUnit("a.cpp",
            R"(template <int N> Task sized() { HOLD(data, N, Pause{}); }
template Task sized<600>();
template Task sized<900>();
inline Task unused() { HOLD(data, 900, Pause{}); })");
  Result Over = lint({"a.cpp", "--max-frame-size=500"});
  ASSERT_EQ(Over.Findings.size(), 1U);
  EXPECT_TRUE(has(Over.Findings[0].Message, "'data' (900)"));
  EXPECT_EQ(overLimit({"a.cpp", "--max-frame-size=500", "--strict"}),
            "sized unused");
}

TEST_F(Budget, TheRulesPageIsRight) {
  const std::string Page = "rules/frame-too-large.md";
  write(".awaitlens.yaml", example(Page, "## Why", "yaml"));
  write("mini_coro.h", read(sourcePath("tests/cases/mini_coro.h")));
  const std::string Include = "#include \"mini_coro.h\"";
  write("bad.cpp", Include + example(Page, "## Bad", "cpp"));
  write("good.cpp", Include + example(Page, "## Good", "cpp"));
  EXPECT_EQ(overLimit({"bad.cpp"}), "greet");
  EXPECT_EQ(overLimit({"good.cpp"}), "");
  EXPECT_EQ(overLimit({"good.cpp", "--gcc"}), "greet");
}

} // namespace
} // namespace awaitlens::test
