#include "Driver/SourceEdits.h"
#include "Shrink/Patch.h"
#include "Support/Workspace.h"
#include <filesystem>
#include <gtest/gtest.h>
#include <random>

namespace awaitlens::test {
namespace {

namespace fs = std::filesystem;

class ReplaceSources : public testing::Test, protected Workspace {
protected:
  void SetUp() override {
    write("a.cpp", "a");
    write("b.cpp", "b");
  }
  std::string replace() const {
    return toString(replaceSources(path(), {{"a.cpp", "a"}, {"b.cpp", "b"}},
                                   {{"a.cpp", "A"}, {"b.cpp", "B"}}));
  }
  void TearDown() override {
    EXPECT_EQ(std::distance(fs::directory_iterator(path()), {}), 2);
  }
};

TEST_F(ReplaceSources, ReplacesEveryFile) {
  EXPECT_EQ(replace(), "");
  EXPECT_EQ(read("a.cpp") + read("b.cpp"), "AB");
}

TEST_F(ReplaceSources, RefusesAllWhenOneChangedSinceItWasRead) {
  write("b.cpp", "x");
  EXPECT_EQ(replace(),
            "b.cpp changed since it was read, so no file was edited");
  EXPECT_EQ(read("a.cpp") + read("b.cpp"), "ax");
}

TEST_F(ReplaceSources, RefusesAllWhenOneIsReadOnly) {
  fs::permissions(path("b.cpp"), fs::perms::owner_read);
  EXPECT_EQ(replace(), "b.cpp: the file is read-only");
  EXPECT_EQ(read("a.cpp") + read("b.cpp"), "ab");
}

TEST(UnifiedDiff, GitApplyGivesWhatTheEditsGive) {
  std::mt19937 Random(5); // NOLINT(bugprone-random-generator-seed)
  auto Lines = [&](unsigned Most) {
    std::string Text;
    for (unsigned Count = Random() % Most; Count > 0; --Count)
      Text += Random() % 3 ? char('a' + Random() % 26) : '\n';
    return Text;
  };
  Workspace Work;
  SourceTexts Sources;
  std::vector<Edit> Edits(200);
  std::vector<const Edit *> All;
  for (Edit &Each : Edits) {
    Each.Site.File = std::to_string(All.size()) + ".cpp";
    std::string Text = Sources[Each.Site.File] =
        "{" + Lines(120) + "}" + Lines(4);
    Work.write(Each.Site.File, Text);
    // As in real code, the closing brace is never edited.
    for (unsigned Begin = 0, End = Random() % 2; End <= Text.find('}');
         Begin = End + 1 + Random() % 40, End = Begin + Random() % 8)
      Each.Replacements.push_back({{Begin, End}, Lines(6) + "+" + Lines(6)});
    All.push_back(&Each);
  }
  Work.write("all.patch", unifiedDiff(Sources, All));
  Outcome Applied = Work.run({"git", "apply", "all.patch"});
  ASSERT_EQ(Applied.Status, 0) << Applied.Err;
  for (const auto &[File, Text] : applyEdits(Sources, All))
    EXPECT_EQ(Work.read(File), Text) << File;
}

} // namespace
} // namespace awaitlens::test
