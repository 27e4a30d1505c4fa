// One result, however the work was divided.
#include "Driver/Checkout.h"

#include "Driver/Merger.h"
#include "Json/Json.h"
#include <random>

namespace awaitlens::test {
namespace {

/// Six units share a header's coroutine and disagree on its size. A finding
/// needs two of them, and NOLINT hides another.
void addMixedUnits(Checkout &Work) {
  Work.write("include/shared.h", "#include \"task.h\"\ninline " +
                                     coroutineKeeping("shared", "SIZE") +
                                     "template <int N> " +
                                     coroutineKeeping("generic", "N"));
  for (std::string Name : {"p", "q", "r", "s", "t", "u"}) {
    Work.write("src/" + Name + ".cpp",
               "#include \"shared.h\"\nstatic " + coroutineKeeping("own", "8") +
                   "void " + Name + "(Task *all) {\n  all[0] = own();\n" +
                   (Name == "p" ? "" : "  all[1] = shared();\n") +
                   (Name == "s" ? "  all[2] = generic<4>();\n}\n" : "}\n"));
    Work.compile("src/" + Name + ".cpp",
                 std::string("clang++-22 -std=c++20 -O2 -DSIZE=") +
                     (Name < "s" ? "64" : "512"));
  }
  std::string Cases = "clang++-22 -std=c++20 -I" + sourcePath("tests/cases");
  Work.write("include/store.h",
             "#include <mini_coro.h>\n"
             "Task<int> store(const std::string &record);\n");
  Work.write("src/store.cpp", R"(#include "store.h"
Task<int> store(const std::string &record) {
  co_await yield();
  co_return record.size();
})");
  Work.write("src/submit.cpp", R"(#include "store.h"
Task<> submit() {
  auto pending = store(std::string("text"));
  co_await pending;
}
// NOLINTBEGIN
Task<> excused() {
  auto pending = store(std::string("text"));
  co_await pending;
}
// NOLINTEND
)");
  Work.compile("src/store.cpp", Cases);
  Work.compile("src/submit.cpp", Cases);
}

TEST(Merge, AHeadersCoroutineAppearsOnceWithEachLayout) {
  Checkout Work;
  addMixedUnits(Work);
  Result Found = Work.audit({"--exclude=store.cpp", "--exclude=submit.cpp"});
  auto Count = [&](std::string_view Name) {
    return std::ranges::count(Found.Coroutines, Name, &Coroutine::Name);
  };
  EXPECT_EQ(Count("shared"), 1);
  EXPECT_EQ(Count("generic"), 1);
  EXPECT_EQ(Count("own"), 6);
  const Coroutine &Shared = named(Found, "shared");
  EXPECT_EQ(Shared.Units, (Words{"src/s.cpp", "src/t.cpp", "src/u.cpp"}));
  ASSERT_EQ(Shared.Variants.size(), 1U);
  EXPECT_EQ(Shared.Variants[0].Units, (Words{"src/q.cpp", "src/r.cpp"}));
  EXPECT_EQ(Shared.Layout->Size - Shared.Variants[0].Layout->Size, 512U - 64U);
}

TEST(Merge, JobsCacheAndCheckoutDoNotChangeAByte) {
  Checkout Work, Other;
  addMixedUnits(Work);
  addMixedUnits(Other);
  std::string Cold = Work.auditJson({"-j1"});
  EXPECT_EQ(Work.auditJson({"-j", "3"}), Cold);
  EXPECT_EQ(Other.auditJson({"-j8", "--no-cache"}), Cold);
}

TEST(Merge, ShardsUnderGnuParallelEqualTheWhole) {
  Checkout Work;
  addMixedUnits(Work);
  Work.write("src/w.cpp", "does not compile");
  Work.compile("src/w.cpp");
  for (std::string Command :
       {"audit --max-frame-size=300", "lint --no-fixes"}) {
    std::string Run = "$0 " + Command + " --format=json";
    std::string Whole = Work.shell(Run).Out;
    Words Rules;
    for (const Finding &Each : parsed(Whole).Findings)
      Rules.emplace_back(nameOf(Each.Kind));
    EXPECT_EQ(std::ranges::count(Rules, "dangling-argument"), 1) << Command;
    for (std::string Count : {"2", "11"}) {
      Outcome Merged =
          Work.shell("rm -f part-*; seq " + Count + " | HOME=$PWD parallel " +
                     Run + " --shard {}/" + Count +
                     " -o part-{}.json; $0 merge $(ls -r part-*)");
      EXPECT_EQ(Merged.Status, 2);
      EXPECT_EQ(Merged.Out, Whole) << Command << " in " << Count;
    }
    Work.write("whole.json", Whole);
    EXPECT_EQ(Work.shell("cd src; $0 merge ../whole.json").Out, Whole);
  }
}

TEST(Merge, TakesAFolderOfSingleUnits) {
  Checkout Work;
  Work.addUnit("b", 1);
  Work.addUnit("c", 2);
  Work.write("build/x/.keep", "");
  Work.auditJson({"src/b.cpp", "-o", "build/b.o.awaitlens.json"});
  Work.auditJson({"src/c.cpp", "-o", "build/x/c.o.awaitlens.json"});
  EXPECT_EQ(Work.awaitlens({"merge", "build"}).Out, Work.auditJson());
}

TEST(Merge, WithoutTheSourcesKeepsWhatTheShardsSelected) {
  Checkout Work;
  Work.write("src/a.cpp", "#include \"task.h\"\n// NOLINTBEGIN\n" +
                              coroutineKeeping("excused", "1") +
                              "// NOLINTEND\n" + coroutineKeeping("fill", "1"));
  Work.compile("src/a.cpp");
  Work.addUnit("b", 900);
  Work.write(".awaitlens.yaml", "max-frame-size: 8\n");
  std::string Whole = Work.auditJson();
  ASSERT_EQ(parsed(Whole).Findings.size(), 2U);
  Work.auditJson({"--shard=1/2", "-o", "1.json"});
  Work.auditJson({"--shard=2/2", "-o", "2.json"});
  Outcome Done =
      Work.shell("rm -r src .awaitlens.yaml; $0 merge 1.json 2.json");
  EXPECT_EQ(Done.Out, Whole);
  EXPECT_TRUE(has(Done.Err, "cannot find the sources"));
}

TEST(Merge, RefusesPartsThatMakeNoWhole) {
  Checkout Work;
  Work.addUnit("b", 1);
  Work.addUnit("c", 2);
  for (std::string Index : {"1", "2", "3"})
    Work.auditJson({"--shard", Index + "/3", "-o", Index});
  Work.auditJson({"--shard=1/2", "-o", "half"});
  Work.auditJson({"--shard=3/3", "--extra-arg=-O0", "-o", "other"});
  std::string Whole = Work.auditJson();
  Work.write("whole", Whole);
  Work.write("cut", Whole.substr(0, Whole.size() / 2));
  Work.write("future", R"({"schema_version": 7, "units": []})");
  Work.write("typed", R"({"schema_version": 1, "units": 3})");
  Work.write("deep", "{\"x\":" + std::string(1000000, '['));
  ASSERT_EQ(Work.shell("truncate -s 3G huge").Status, 0);
  const std::pair<std::string, std::string> Cases[] = {
      {"1 3", "missing shard 2/3"},
      {"2", "missing shards 1/3, 3/3"},
      {"1 2 2 3", "2 is shard 2/3, and so is 2"},
      {"1 half", "half is shard 1/2, but 1 is shard 1/3"},
      {"1 2 other", "other is shard 3/3 of another run"},
      {"1 whole", "1 is a shard, but whole is not"},
      {"future", "future: unknown schema version 7"},
      {"cut", "cut: "},
      {"typed", "typed: $.units"},
      {"deep", "64"},
      {"huge", "huge: larger than"},
      {"src", "no *.awaitlens.json in src"},
      {"absent", "absent: No such file"}};
  for (const auto &[Files, Cause] : Cases) {
    Outcome Done = Work.shell("$0 merge -o whole " + Files);
    EXPECT_EQ(Done.Status, 2) << Files;
    EXPECT_TRUE(has(Done.Err, Cause));
    EXPECT_EQ(Work.read("whole"), Whole);
  }
}

Result randomUnit(std::mt19937 &Random) {
  auto Below = [&](unsigned Limit) -> unsigned { return Random() % Limit; };
  Result Made{.Units = {{.File = "unit" + std::to_string(Below(5))}}};
  for (unsigned Line = 1; Line <= 3; ++Line) {
    Coroutine Coro{.Where = {"h", Line, 1}};
    if (Below(3)) {
      Coro.Symbol = "s" + std::to_string(Below(2));
      Coro.PromiseSize = Below(3);
      Coro.Layout = {Below(3) ? FrameSource::Clang : FrameSource::Estimate,
                     uint64_t{8} * Below(3)};
    }
    Made.Coroutines.push_back(Coro);
    Made.Launches.push_back(
        {"main", {.File = Below(4) ? "" : "h", .Where = Coro.Where}});
    Made.Findings.push_back({.Where = {"h", Below(4), 1},
                             .Strict = Below(3) != 0,
                             .Message = std::to_string(Below(3))});
  }
  return Made;
}

TEST(Merge, NeitherOrderNorGroupingMatters) {
  for (unsigned Seed = 0; Seed < 300; ++Seed) {
    std::mt19937 Random(Seed);
    std::vector<Result> Units(8);
    std::ranges::generate(Units, [&] { return randomUnit(Random); });
    Merger Whole, Parts[3], OfParts;
    for (const Result &Each : Units)
      Whole.add(Each);
    std::ranges::shuffle(Units, Random);
    for (const Result &Each : Units)
      Parts[Random() % 3].add(Each);
    for (Merger &Part : Parts)
      OfParts.add(Part.take());
    ASSERT_EQ(toJson(OfParts.take()), toJson(Whole.take())) << "seed " << Seed;
  }
}

} // namespace
} // namespace awaitlens::test
