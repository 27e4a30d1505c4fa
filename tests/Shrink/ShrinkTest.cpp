// Runs `shrink`, and holds what it prints against compilers and real runs.
#include "Shrink/ShrinkPlan.h"
#include "Support/Workspace.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"
#include "Json/JsonMapping.h"
#include <filesystem>
#include <gtest/gtest.h>

namespace awaitlens::test {
namespace {

using llvm::StringRef;
using Words = std::vector<std::string>;
using Sizes = std::map<std::string, uint64_t>;

constexpr StringRef Prelude = R"(#include <coroutine>
struct Job {
  struct promise_type {
    Job get_return_object();
    std::suspend_always initial_suspend() noexcept { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
};
void show(__attribute__((noescape)) const char *, const char * = "");
)";

constexpr StringRef DeadBuffer = R"(Job dead() {
  char line[500];
  show(line);
  co_await std::suspend_always{};
}
)";

class Shrink : public testing::Test, protected Workspace {
protected:
  void copyCase(const std::string &Case) const {
    write("a.cpp", read(sourcePath("tests/cases/" + Case)));
  }

  std::string succeed(const Words &Command) const {
    Outcome Ran = run(Command);
    EXPECT_EQ(Ran.Status, 0) << Command.front() << ": " << Ran.Err;
    return Ran.Out;
  }

  std::string shrink(Words Arguments = {}) const {
    Arguments.insert(Arguments.begin(), {buildPath("bin/awaitlens"), "shrink"});
    return succeed(Arguments);
  }

  std::map<std::string, FramePlan> plans(Words Arguments = {"a.cpp"}) const {
    Arguments.insert(Arguments.begin(), "--format=json");
    std::map<std::string, FramePlan> ByName;
    ShrinkPlan Plan =
        llvm::cantFail(parseAsJson<ShrinkPlan>(shrink(std::move(Arguments))));
    for (const FramePlan &Each : Plan.Frames)
      ByName[Each.Name] = Each;
    return ByName;
  }

  void applyPatch(Words Arguments = {"a.cpp"}) const {
    Arguments.insert(Arguments.begin(), "--format=diff");
    write("all.patch", shrink(std::move(Arguments)));
    succeed({"git", "apply", "all.patch"});
  }

  Outcome buildAndRun(Words Compiler) const {
    llvm::append_range(Compiler, Words{"-std=c++20", "a.cpp", "-o", "program"});
    succeed(Compiler);
    return run({"./program"});
  }

  /// What operator new receives in cases/shrink/edits.cpp.
  Sizes allocatedSizes(const Words &Compiler) const {
    Sizes Found;
    std::istringstream Lines(buildAndRun(Compiler).Err);
    for (std::string Name; Lines >> Name;)
      Lines >> Found[Name];
    return Found;
  }

  /// The remark rounds a size up to the alignment.
  struct Remarked {
    uint64_t Size = 0, Align = 1;
    bool agreesWith(uint64_t Exact) const {
      return llvm::alignTo(Exact, Align) == Size;
    }
  };

  /// By symbol, from Clang's own remarks.
  std::map<std::string, Remarked> remarkedSizes() const {
    Outcome Compiled = run({"clang++-22", "-std=c++20", "-O2", "-c", "a.cpp",
                            "-Rpass=coro-split"});
    EXPECT_EQ(Compiled.Status, 0) << Compiled.Err;
    llvm::Regex Remark(
        "Split '([^']+)' \\(frame_size=([0-9]+), align=([0-9]+)");
    std::map<std::string, Remarked> Found;
    for (StringRef Line : llvm::split(Compiled.Err, '\n'))
      if (llvm::SmallVector<StringRef> Parts; Remark.match(Line, &Parts))
        Found[Parts[1].str()] = {std::stoul(Parts[2].str()),
                                 std::stoul(Parts[3].str())};
    return Found;
  }
};

TEST_F(Shrink, TakesTheKnownBloatUnder64BytesAsClangConfirms) {
  copyCase("frames/bloat.cpp");
  auto Plans = plans();
  for (const char *Name : {"dead_in_scope", "unbraced_case"}) {
    const FramePlan &Plan = Plans[Name];
    ASSERT_EQ(Plan.Edits.size(), 1U) << Name;
    EXPECT_LT(Plan.After, 64U) << Name;
    EXPECT_FALSE(Plan.Edits[0].Safe) << Name;
    EXPECT_EQ(Plan.Edits[0].Change.Concerns,
              Words{"the address of 'scratch' is passed to 'touch', which may "
                    "keep it"});
  }
  EXPECT_LT(Plans["scoped_in_loop"].AfterSafe, 64U);
  EXPECT_LT(Plans["inlined_in_loop"].After, 64U);
  EXPECT_LT(Plans["temporary_in_operand"].After, 64U);

  auto Before = remarkedSizes();
  applyPatch();
  auto After = remarkedSizes();
  for (const auto &[Name, Plan] : Plans) {
    EXPECT_TRUE(Before[Plan.Symbol].agreesWith(Plan.Before)) << Name;
    EXPECT_TRUE(After[Plan.Symbol].agreesWith(Plan.After)) << Name;
  }
}

/// The first round skips the large callee and is repeated. The second, for the
/// edit to review, begins with nothing skipped.
TEST_F(Shrink, MeasuresEachRoundWhenAnIndirectCallBecomesDirect) {
  std::string Source = Prelude.str() + "volatile char sink;\n" +
                       "void keep(char *);\nvoid drain(char *text) {\n";
  for (int Index = 0; Index < 500; ++Index)
    Source += "  sink = text[" + std::to_string(Index) + "];\n";
  write("a.cpp", Source + R"(}
inline void apply(void (*visit)(char *), char *text) { visit(text); }
Job indirect() {
  char text[600] = {sink};
  apply(drain, text);
  char kept[300];
  keep(kept);
  char line[500];
  show(line);
  co_await std::suspend_always{};
}
)");
  FramePlan Plan = plans()["indirect"];
  EXPECT_LT(Plan.AfterSafe, Plan.Before);
  EXPECT_LT(Plan.After, Plan.AfterSafe);
  EXPECT_TRUE(remarkedSizes()[Plan.Symbol].agreesWith(Plan.Before));
  applyPatch();
  EXPECT_TRUE(remarkedSizes()[Plan.Symbol].agreesWith(Plan.After));
}

TEST_F(Shrink, AdvisesWhereNoEditIsMechanical) {
  copyCase("frames/bloat.cpp");
  auto Plans = plans();
  for (auto [Name, Topic, Bytes] :
       {std::tuple{"parameter_by_value", "by-value parameter 'block'", 1000U},
        {"by_value_transform", "await_transform", 4 * 32U}}) {
    EXPECT_TRUE(Plans[Name].Edits.empty());
    ASSERT_EQ(Plans[Name].Hints.size(), 1U) << Name;
    EXPECT_TRUE(StringRef(Plans[Name].Hints[0].Message).contains(Topic));
    EXPECT_EQ(Plans[Name].Hints[0].BytesAtStake, Bytes);
  }
  EXPECT_TRUE(StringRef(shrink({"a.cpp", "--filter=parameter_by_value"}))
                  .contains("advice: 1000 bytes at stake, not measured"));
}

TEST_F(Shrink, GivesEachCaseItsEditAndItsReason) {
  copyCase("shrink/edits.cpp");
  auto Plans = plans();
  std::string Source = read("a.cpp");
  StringRef Kind, Reason;
  for (StringRef Line : llvm::split(Source, '\n')) {
    if (Line.consume_front("// expect: "))
      std::tie(Kind, Reason) = std::pair(Line, "");
    else if (Line.consume_front("// check: "))
      Reason = Line;
    if (!Line.consume_front("Job "))
      continue;
    SCOPED_TRACE(Line.str());
    const auto &Edits = Plans[Line.split('(').first.str()].Edits;
    EXPECT_EQ(Edits.empty() ? "none" : nameOf(Edits[0].Change.Kind),
              Kind.str());
    if (Edits.empty())
      continue;
    std::string Concerns = llvm::join(Edits[0].Change.Concerns, "; ");
    EXPECT_EQ(Edits[0].Safe, Reason.empty()) << Concerns;
    EXPECT_TRUE(StringRef(Concerns).contains(Reason)) << Concerns;
  }
}

struct Build {
  std::string Name;
  Words Compiler;
  Words Arguments;
};
std::ostream &operator<<(std::ostream &OS, const Build &Each) {
  return OS << Each.Name;
}

class ShrinkUnder : public Shrink, public testing::WithParamInterface<Build> {
protected:
  void SetUp() override { copyCase("shrink/edits.cpp"); }
  void fix() const {
    Words Arguments{"--fix"};
    llvm::append_range(Arguments, GetParam().Arguments);
    shrink(Arguments);
  }
};

TEST_P(ShrinkUnder, EverySizeIsWhatOperatorNewReceives) {
  std::string Original = read("a.cpp");
  auto Plans = plans(GetParam().Arguments);
  Sizes Before = allocatedSizes(GetParam().Compiler);
  applyPatch(GetParam().Arguments);
  Sizes After = allocatedSizes(GetParam().Compiler);
  write("a.cpp", Original);
  fix();
  Sizes AfterSafe = allocatedSizes(GetParam().Compiler);

  EXPECT_LT(AfterSafe["dead_buffer"] + 500, Before["dead_buffer"]);
  for (const auto &[Name, Plan] : Plans) {
    EXPECT_EQ(Plan.Before, Before[Name]) << Name;
    EXPECT_EQ(Plan.AfterSafe, AfterSafe[Name]) << Name;
    EXPECT_EQ(Plan.After, After[Name]) << Name;
    for (const MeasuredEdit &Each : Plan.Edits)
      EXPECT_LT(Each.After, Each.Before) << Name;
  }
}

TEST_P(ShrinkUnder, FixKeepsTheBehaviourUnderAddressSanitizer) {
  const Words Sanitized{GetParam().Compiler[0], "-O1", "-fsanitize=address"};
  std::string Original = read("a.cpp");
  Outcome Before = buildAndRun(Sanitized);
  ASSERT_EQ(Before.Status, 0) << Before.Err;
  fix();
  ASSERT_NE(read("a.cpp"), Original);
  Outcome After = buildAndRun(Sanitized);
  EXPECT_EQ(After.Status, 0) << After.Err;
  EXPECT_EQ(After.Out, Before.Out);

  // The edits to review do change it, so the comparison can fail.
  applyPatch(GetParam().Arguments);
  EXPECT_NE(buildAndRun(Sanitized).Out, Before.Out);
}

INSTANTIATE_TEST_SUITE_P(
    Compilers, ShrinkUnder,
    testing::Values(Build{"Clang", {"clang++-22", "-O2"}, {"a.cpp"}},
                    Build{"ClangO0",
                          {"clang++-22", "-O0"},
                          {"a.cpp", "--", "-std=c++20", "-O0"}},
                    Build{"Gcc", {"g++", "-O2"}, {"--gcc", "a.cpp"}}),
    testing::PrintToStringParamName());

TEST_F(Shrink, DropsBracesUnderGccWhereTheySaveNothing) {
  write("a.cpp", (Prelude + DeadBuffer).str());
  EXPECT_EQ(plans()["dead"].Edits.at(0).Change.Kind, EditKind::NarrowScope);
  EXPECT_EQ(plans({"--gcc", "a.cpp"})["dead"].Edits.at(0).Change.Kind,
            EditKind::ExtractHelper);
}

TEST_F(Shrink, KeepsLineEndsEncodingAndIndentation) {
  auto Saved = [](StringRef Body) {
    std::string Text = (Prelude + "Job dead() {\n" + Body +
                        "\tco_await std::suspend_always{};\n}")
                           .str();
    return "\xEF\xBB\xBF" + llvm::join(llvm::split(Text, '\n'), "\r\n");
  };
  std::string Before = Saved("\tchar line[500]; // caf\xE9\n\tshow(line);\n");
  std::string After =
      Saved("\t{\n\t\tchar line[500]; // caf\xE9\n\t\tshow(line);\n\t}\n");
  write("a b.cpp", Before);
  applyPatch({"a b.cpp"});
  EXPECT_EQ(read("a b.cpp"), After);

  namespace fs = std::filesystem;
  fs::permissions(write("a b.cpp", Before), fs::perms::owner_all);
  shrink({"a b.cpp", "--fix"});
  EXPECT_EQ(read("a b.cpp"), After);
  EXPECT_EQ(fs::status(path("a b.cpp")).permissions(), fs::perms::owner_all);
  EXPECT_EQ(shrink({"a b.cpp", "--format=diff"}), "");
}

TEST_F(Shrink, EditsASharedHeaderOnceEvenThroughALink) {
  write("real/job.h",
        ("#pragma once\n" + Prelude + "inline " + DeadBuffer).str());
  std::filesystem::create_directory_symlink("real", path("link"));
  write("a.cpp", "#include \"link/job.h\"\nJob a() { return dead(); }\n");
  write("b.cpp", "#include \"real/job.h\"\nJob b() { return dead(); }\n");
  EXPECT_EQ(plans({"a.cpp", "b.cpp"})["dead"].Edits.size(), 1U);
  shrink({"a.cpp", "b.cpp", "--fix"});
  EXPECT_TRUE(StringRef(read("real/job.h")).contains("  {\n    char line"));
}

TEST_F(Shrink, LeavesExcludedFilesAlone) {
  std::string Source = (Prelude + DeadBuffer).str();
  write("vendor/a.cpp", Source);
  write(".awaitlens.yaml", "exclude: [vendor]\n");
  shrink({"vendor/a.cpp", "--fix"});
  EXPECT_EQ(read("vendor/a.cpp"), Source);
}

TEST_F(Shrink, EmptiesASharedSlotWithOneEdit) {
  write("a.cpp", Prelude.str() + R"(Job both(bool flag) {
  if (flag) {
    char first[500];
    show(first);
    co_await std::suspend_always{};
  } else {
    char second[500];
    show(second);
    co_await std::suspend_always{};
  }
})");
  EXPECT_LT(plans()["both"].After, 64U);
}

TEST_F(Shrink, NeverCallsAnEditInATemplateSafe) {
  write("a.cpp", (Prelude + "template <class> " + DeadBuffer +
                  "template Job dead<int>();\ntemplate Job dead<long>();")
                     .str());
  std::vector<MeasuredEdit> Edits = plans()["dead"].Edits;
  ASSERT_EQ(Edits.size(), 1U);
  EXPECT_FALSE(Edits[0].Safe);
}

TEST_F(Shrink, DropsAnEditThatDoesNotCompileAndKeepsTheOthers) {
  // The braces would move the assertion to another line.
  write("a.cpp", (Prelude + R"(Job pinned() {
  constexpr int first = __LINE__;
  char line[500];
  show(line);
  co_await std::suspend_always{};
  static_assert(__LINE__ == first + 4);
}
)" + DeadBuffer)
                     .str());
  auto Plans = plans();
  EXPECT_TRUE(Plans["pinned"].Edits.empty());
  EXPECT_EQ(Plans["dead"].Edits.size(), 1U);
}

TEST_F(Shrink, ReportsABrokenUnitAndStillMeasuresTheOthers) {
  write("a.cpp", (Prelude + DeadBuffer).str());
  write("b.cpp", "int broken(");
  Outcome Ran = awaitlens({"shrink", "a.cpp", "b.cpp"});
  EXPECT_EQ(Ran.Status, 2);
  EXPECT_TRUE(StringRef(Ran.Err).contains("b.cpp")) << Ran.Err;
  EXPECT_TRUE(StringRef(Ran.Out).contains("safe: saves")) << Ran.Out;
}

} // namespace
} // namespace awaitlens::test
