#include "Model/Comparison.h"
#include "Support/Project.h"
#include "Json/JsonMapping.h"

namespace awaitlens::test {
namespace {

class Diff : public Project {
protected:
  void save(const std::string &Old, const std::string &New) const {
    writeUnit("a.cpp", Old);
    audit({"a.cpp"}, "old.json");
    writeUnit("a.cpp", New);
    audit({"a.cpp"}, "new.json");
  }

  Outcome diff(std::vector<std::string> Options = {}) const {
    Options.insert(Options.begin(), {"diff", "old.json", "new.json"});
    return awaitlens(std::move(Options));
  }

  Comparison changes() const {
    return llvm::cantFail(parseAsJson<Comparison>(diff({"--format=json"}).Out));
  }

  /// One line for each change, with the variable that is most to blame.
  std::string outline() const {
    std::string Lines;
    for (const FrameChange &Each : changes().Frames)
      Lines += std::string(nameOf(Each.Kind)) + " " +
               (Each.Variables.empty() ? Each.Name : Each.Variables[0].Name) +
               "\n";
    return Lines;
  }

  void git(std::vector<std::string> Words) const {
    Words.insert(Words.begin(), {"git", "-c", "user.name=test", "-c",
                                 "user.email=test@example.invalid"});
    Outcome Ran = run(Words);
    ASSERT_EQ(Ran.Status, 0) << Ran.Err;
  }
};

TEST_F(Diff, NamesTheBufferThatACommitGrewAndFails) {
  git({"init"});
  for (const char *Code :
       {"Task serve() { HOLD(buffer, 256, Pause{}); }",
        "\n\nTask serve() { HOLD(buffer, 1280, Pause{}); }"}) {
    writeUnit("a.cpp", Code);
    git({"add", "."});
    git({"commit", "-m", "Change the buffer"});
  }
  audit({"a.cpp"}, "new.json");
  git({"checkout", "HEAD~"});
  audit({"a.cpp"}, "old.json");

  Outcome Failed = diff({"--fail-on-growth", "1023"});
  EXPECT_EQ(Failed.Status, 1);
  EXPECT_TRUE(has(Failed.Out, "buffer +1024 (256 to 1280)"));
  EXPECT_TRUE(has(Failed.Err, "'serve' grew by 1024 bytes"));
  EXPECT_EQ(diff({"--fail-on-growth", "1024"}).Status, 0);
  EXPECT_EQ(diff().Status, 0);
  EXPECT_EQ(diff().Err, "");
  EXPECT_EQ(
      awaitlens({"diff", "new.json", "old.json", "--fail-on-growth=0"}).Status,
      0);
  EXPECT_TRUE(has(diff({"--format=markdown"}).Out,
                  "| `serve` | `a.cpp:4` | `buffer` +1024 (256 to 1280) |"));
}

TEST_F(Diff, ListsFramesThatGrewShrankCameAndWent) {
  save(R"(Task same() { HOLD(steady, 64, Pause{}); }
Task up(int) { HOLD(rising, 64, Pause{}); }
Task down() { HOLD(falling, 640, Pause{}); }
Task gone() { co_return; })",
       R"(Task fresh() { HOLD(data, 64, Pause{}); }
Task down() { HOLD(falling, 64, Pause{}); }
Task up(long) { HOLD(rising, 640, Pause{}); }
Task same() { HOLD(steady, 64, Pause{}); })");
  EXPECT_EQ(outline(),
            "grew rising\nshrank falling\nadded fresh\nremoved gone\n");
}

TEST_F(Diff, FollowsLambdasWhenOneIsAddedAboveThem) {
  auto Lambda = [](const std::string &Held) {
    return "  run([]() -> Task { HOLD(" + Held + ", Pause{}); }());\n";
  };
  save("void f() {\n" + Lambda("first, 64") + Lambda("second, 128") + "}",
       "void f() {\n" + Lambda("extra, 2000") + Lambda("first, 64") +
           Lambda("second, 256") + "}");
  std::vector<FrameChange> Frames = changes().Frames;
  ASSERT_EQ(Frames.size(), 2U) << outline();
  EXPECT_EQ(Frames[0].Variables.at(0).Name, "second");
  EXPECT_EQ(Frames[0].NewSize - Frames[0].OldSize, 128U);
  EXPECT_EQ(Frames[1].Kind, ChangeKind::Added);
  EXPECT_EQ(Frames[1].Where.Line, 3U);
}

TEST_F(Diff, ListsOnlyTheNewFindings) {
  write(".awaitlens.yaml", "max-frame-size: 500\n");
  std::string Old = "Task known() { HOLD(data, 600, Pause{}); }\n";
  save(Old, "Task fresh() { HOLD(data, 700, Pause{}); }\n" + Old);
  std::vector<Finding> Found = changes().NewFindings;
  ASSERT_EQ(Found.size(), 1U);
  EXPECT_EQ(Found[0].Function, "fresh");
  EXPECT_TRUE(has(diff().Out, "[frame-too-large]"));
}

TEST_F(Diff, WarnsWhenTheCompilerOrTheFlagsDiffer) {
  writeUnit("a.cpp", "Task f() { co_return; }");
  audit({"a.cpp", "--", "-std=c++20", "-O2"}, "old.json");
  audit({"a.cpp", "--", "-std=c++20", "-O2", "-DEXTRA"}, "new.json");
  EXPECT_TRUE(has(diff().Err, "only the new result has -DEXTRA"));
  audit({"--gcc", "a.cpp", "--", "-std=c++20", "-O2"}, "new.json");
  EXPECT_TRUE(has(diff().Err, "the compilers differ"));
  EXPECT_TRUE(has(diff({"--format=markdown"}).Out, "the compilers differ"));
}

TEST_F(Diff, NeverPassesOnWhatItCouldNotCompare) {
  writeUnit("a.cpp", "Task f() { co_return; }");
  audit({"a.cpp"}, "old.json");
  awaitlens({"lint", "a.cpp", "--no-cache", "--format=json", "-o", "new.json"});
  EXPECT_EQ(diff().Out, "Frames were not compared, no new findings.\n");
  EXPECT_EQ(diff({"--fail-on-growth=0"}).Status, 2);

  writeUnit("a.cpp", "Task f() {");
  awaitlens({"audit", "a.cpp", "--format=json", "-o", "new.json"});
  EXPECT_EQ(diff().Status, 2);
  EXPECT_TRUE(has(diff().Err, "a.cpp was not analysed in the new result"));

  write("new.json", "{\"schema_version\": 1,");
  EXPECT_EQ(diff().Status, 2);
  EXPECT_TRUE(has(diff().Err, "new.json"));
  EXPECT_EQ(awaitlens({"diff", "old.json"}).Status, 2);
}

TEST_F(Diff, KeepsUsersTextAsTextInMarkdown) {
  writeUnit("a.cpp", "");
  audit({"a.cpp"}, "old.json");
  writeUnit("`<b>`.cpp", "struct S {};\nTask operator|(S, S) { co_return; }");
  audit({"`<b>`.cpp"}, "new.json");
  EXPECT_TRUE(has(diff({"--format=markdown"}).Out,
                  "| `operator\\|` | `` `<b>`.cpp:3 `` | new coroutine |"));
}

} // namespace
} // namespace awaitlens::test
