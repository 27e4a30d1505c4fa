#include "Driver/Checkout.h"

namespace awaitlens::test {
namespace {

struct CachedRun {
  std::string Json;
  bool Hit = false;
};

/// Prefix is the start of a shell command, up to the program.
CachedRun runCached(const Checkout &Work, const std::string &Prefix = "$0") {
  Outcome Done =
      Work.shell(Prefix + " audit --format=json -v --cache-dir cache");
  EXPECT_EQ(Done.Status, 0) << Done.Err;
  return {Done.Out, has(Done.Err, ", 1 from the cache")};
}

/// src/a.cpp takes its SIZE from late/size.h, where it is 111.
void prepare(Checkout &Work) {
  Work.write("late/size.h", "#define SIZE 111\n");
  Work.write("early/other.h", "");
  Work.write("build/flags.rsp", "-DUNUSED");
  Work.write("src/a.cpp", R"(#if __has_include("optional.h")
#include "optional.h"
#elif !defined(SIZE)
#include "size.h"
#endif
#include "task.h"
)" + coroutineKeeping("fill", "SIZE"));
  Work.compile("src/a.cpp", "clang++-22 -std=c++20 @flags.rsp -I../absent "
                            "-I../early -I../late");
}

struct Change {
  const char *Name;
  /// Makes SIZE 222.
  std::string Script;
};

const std::string Define = "echo '#define SIZE 222' > ";

const Change Changes[] = {
    {"Source", "sed -i s/kept.SIZE/kept[222/ src/a.cpp"},
    {"Header", Define + "late/size.h"},
    {"HeaderWithItsOldSizeAndTime",
     "touch -r late/size.h time; " + Define +
         "late/size.h; touch -r time late/size.h"},
    {"HeaderThatShadows", Define + "early/size.h"},
    {"HeaderBesideTheSource", Define + "src/size.h"},
    {"HeaderInANewFolder", "mkdir absent; " + Define + "absent/size.h"},
    {"HeaderThatWasOnlyAskedFor", Define + "late/optional.h"},
    {"RemovedHeader", "rm late/size.h; " + Define + "include/size.h"},
    {"Link", Define + "target.h; ln -sf ../target.h late/size.h"},
    {"Flags", "sed -i 's/@/-DSIZE=222 @/' build/compile_commands.json"},
    {"ResponseFile", "echo -DSIZE=222 > build/flags.rsp"},
    {"Environment",
     "mkdir more; " + Define + "more/optional.h; export CPATH=$PWD/more"},
};

class CacheChange : public ::testing::TestWithParam<Change> {};

TEST_P(CacheChange, IsSeen) {
  Checkout Work;
  prepare(Work);
  CachedRun Cold = runCached(Work), Warm = runCached(Work);
  ASSERT_FALSE(Cold.Hit);
  ASSERT_TRUE(Warm.Hit);
  ASSERT_EQ(Warm.Json, Cold.Json);
  ASSERT_EQ(keptBytes(parsed(Cold.Json)), 111U);
  EXPECT_EQ(keptBytes(parsed(runCached(Work, GetParam().Script + "; $0").Json)),
            222U);
}

INSTANTIATE_TEST_SUITE_P(Cache, CacheChange, ::testing::ValuesIn(Changes),
                         [](const auto &Each) { return Each.param.Name; });

TEST(Cache, SeesALinkToTheSameTextElsewhere) {
  Checkout Work;
  for (std::string Name : {"one.h", "two.h"})
    Work.write(Name, coroutineKeeping("fill", "1"));
  Work.write("src/a.cpp", "#include <task.h>\n#include <link.h>\n");
  Work.compile("src/a.cpp");
  for (std::string Name : {"one.h", "two.h"}) {
    CachedRun Done =
        runCached(Work, "ln -sf ../" + Name + " include/link.h; $0");
    EXPECT_EQ(parsed(Done.Json).Coroutines.at(0).Where.File, Name);
  }
}

TEST(Cache, SurvivesAFreshCheckoutOfTheSameText) {
  Checkout Work;
  prepare(Work);
  runCached(Work);
  EXPECT_TRUE(runCached(Work, "touch -d 2001-01-01 src/* late/*; $0").Hit);
}

TEST(Cache, MissesAfterAChangeOfConfiguration) {
  Checkout Work;
  prepare(Work);
  runCached(Work);
  Work.write(".awaitlens.yaml", "strict: true\n");
  EXPECT_FALSE(runCached(Work).Hit);
  EXPECT_TRUE(runCached(Work).Hit);
}

TEST(Cache, MissesForAnotherBuildOfTheTool) {
  Checkout Work;
  prepare(Work);
  runCached(Work);
  ASSERT_TRUE(runCached(Work, "cp $0 copy; ./copy").Hit);
  std::string Program = Work.read("copy");
  std::string_view BuildIdNote("\x14\0\0\0\3\0\0\0GNU\0", 12);
  size_t Note = Program.find(BuildIdNote);
  ASSERT_NE(Note, std::string::npos);
  ++Program[Note + BuildIdNote.size()];
  Work.write("copy", Program);
  EXPECT_FALSE(runCached(Work, "./copy").Hit);
}

TEST(Cache, KeepsResultsOfOtherOptionsApart) {
  Checkout Work;
  prepare(Work);
  ASSERT_EQ(Work.awaitlens({"lint"}).Status, 0);
  EXPECT_EQ(keptBytes(Work.audit()), 111U);
  EXPECT_EQ(unitsOf(Work.audit({"--root=src"})), Words{"a.cpp"});
}

TEST(Cache, ADamagedEntryIsReplaced) {
  Checkout Work;
  prepare(Work);
  std::string Cold = runCached(Work).Json;
  std::string Entry = Work.shell("printf %s cache/llvmcache-*").Out;
  std::string Whole = Work.read(Entry);
  Words Damaged = {"", Whole.substr(0, 70), Whole.substr(0, Whole.size() - 1),
                   Whole + "x"};
  for (size_t At = 0; At < Whole.size(); At += Whole.size() / 6)
    Damaged.emplace_back(Whole)[At] ^= 1;
  for (const std::string &Bytes : Damaged) {
    Work.write(Entry, Bytes);
    CachedRun Again = runCached(Work);
    EXPECT_FALSE(Again.Hit);
    EXPECT_EQ(Again.Json, Cold);
  }
  EXPECT_TRUE(runCached(Work).Hit);
}

TEST(Cache, AFailureIsNotKept) {
  Checkout Work;
  prepare(Work);
  Work.write("late/size.h", "#error not yet\n");
  Work.auditJson({"--cache-dir=cache"}, 2);
  EXPECT_EQ(Work.shell("ls cache/llvmcache-*").Out, "");
}

TEST(Cache, ServesSeveralRunsAtOnce) {
  Checkout Work;
  for (unsigned Index = 1; Index <= 6; ++Index)
    Work.addUnit("u" + std::to_string(Index), Index);
  Outcome Done = Work.shell(
      "for run in 1 2 3; do $0 audit --format=json -o $run.json & done; wait");
  EXPECT_EQ(Done.Err, "");
  std::string Uncached = Work.auditJson({"--no-cache"});
  for (std::string Run : {"1", "2", "3"})
    EXPECT_EQ(Work.read(Run + ".json"), Uncached);
  EXPECT_TRUE(has(Work.awaitlens({"audit", "-v"}).Err, "6 from the cache"));
}

TEST(Cache, IsBoundedAndRemovesOnlyItsOwnFiles) {
  Checkout Work;
  Work.write("cache/notes.txt", std::string(50000, 'x'));
  for (unsigned Index = 1; Index <= 12; ++Index)
    Work.addUnit("u" + std::to_string(Index), Index);
  Work.auditJson({"--cache-dir=cache", "--cache-size=16K"});
  size_t Bytes = Work.shell("cat cache/llvmcache-*").Out.size();
  EXPECT_GT(Bytes, 0U);
  EXPECT_LE(Bytes, 16U << 10);
  EXPECT_LT(std::stoi(Work.shell("ls cache/llvmcache-* | wc -l").Out), 12);
  EXPECT_EQ(Work.read("cache/notes.txt").size(), 50000U);
}

TEST(Cache, LivesInTheUsersCacheFolderUnlessTurnedOff) {
  Checkout Work;
  prepare(Work);
  std::string List = "ls $XDG_CACHE_HOME/awaitlens";
  Work.auditJson({"--no-cache"});
  EXPECT_NE(Work.shell(List).Status, 0);
  Work.auditJson();
  EXPECT_TRUE(has(Work.shell(List).Out, "llvmcache-"));
}

TEST(Cache, AnUnusableFolderIsOnlyAWarning) {
  Checkout Work;
  prepare(Work);
  Outcome Done = Work.awaitlens({"audit", "--cache-dir=src/a.cpp/cache"});
  EXPECT_EQ(Done.Status, 0);
  EXPECT_TRUE(has(Done.Out, "fill"));
  EXPECT_TRUE(has(Done.Err, "not cached"));
}

} // namespace
} // namespace awaitlens::test
