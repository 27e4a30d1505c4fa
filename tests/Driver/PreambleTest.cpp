#include "Driver/Checkout.h"

namespace awaitlens::test {
namespace {

/// Enough tokens that a preamble pays for three units.
std::string ballast() {
  std::string Text = "#pragma once\n";
  for (int Index = 0; Index < 60'000; ++Index)
    Text += "extern int v" + std::to_string(Index) + ";\n";
  return Text;
}

const Words Names = {"one", "two", "three"};

/// Three units that begin with the same includes. The last is late/shared.h.
void prepare(Checkout &Work, const std::string &Shared,
             const std::string &Rest = "") {
  Work.write("include/ballast.h", ballast());
  Work.write("early/other.h", "");
  Work.write("late/shared.h", "#pragma once\nvoid shared();\n" + Shared + "\n");
  for (const std::string &Name : Names) {
    Work.write("src/" + Name + ".cpp",
               "// " + Name +
                   "\n#include <ballast.h>\n#include \"task.h\"\n"
                   "#include <shared.h>\n" +
                   Rest + "\n" + coroutineKeeping(Name, "BYTES"));
    Work.compile("src/" + Name + ".cpp",
                 "clang++-22 -std=c++20 -O2 -I../early -I../late");
  }
}

/// Also checks the output against that of a run with no cache.
Outcome runBothWays(const Checkout &Work, const std::string &Verb = "audit",
                    const Words &More = {}) {
  auto Run = [&](const std::string &Cache) {
    Words Line = {Verb, "--format=json", "-v", Cache};
    Line.insert(Line.end(), More.begin(), More.end());
    return Work.awaitlens(Line);
  };
  Outcome Cached = Run("--cache-dir=cache"), Whole = Run("--no-cache");
  EXPECT_FALSE(has(Whole.Err, "preamble"));
  EXPECT_EQ(Cached.Status, Whole.Status) << Cached.Err;
  EXPECT_EQ(Cached.Out, Whole.Out);
  return Cached;
}

const std::string SharedByAll = "1 preamble built, and 3 units began with one";

TEST(Preamble, GivesTheSameFramesAndFindings) {
  Checkout Work;
  prepare(Work, R"(#include <vector>
#define BYTES 111
template <typename T> Task walk(const std::vector<T> &all) {
  co_await std::suspend_always{};
  use((char *)all.data());
}
inline Task early() { return walk(std::vector<long>{}); })",
          "Task (*late)(const std::vector<int> &) = walk;");
  Outcome Audit = runBothWays(Work);
  EXPECT_TRUE(has(Audit.Err, SharedByAll));
  EXPECT_EQ(keptBytes(parsed(Audit.Out), "two"), 111U);
  Outcome Lint = runBothWays(Work, "lint");
  EXPECT_TRUE(has(Lint.Err, SharedByAll));
  EXPECT_TRUE(has(Lint.Out, "dangling-argument"));
}

TEST(Preamble, IsReusedAfterAnEditBelowTheIncludes) {
  Checkout Work;
  prepare(Work, "#define BYTES 111");
  runBothWays(Work);
  Work.shell("sed -i -e s/BYTES/222/ -e '1i // A new first line' src/two.cpp");
  Outcome Done = runBothWays(Work);
  EXPECT_TRUE(has(Done.Err, "0 preambles built, and 1 unit began with one"));
  EXPECT_EQ(keptBytes(parsed(Done.Out), "two"), 222U);
}

TEST(Preamble, IsBuiltForALoneUnitOnceItIsEdited) {
  Checkout Work;
  prepare(Work, "#define BYTES 111");
  EXPECT_FALSE(has(runBothWays(Work, "lint", {"src/one.cpp"}).Err, "preamble"));
  for (std::string Built : {"1 preamble", "0 preambles"}) {
    Work.shell("echo >> src/one.cpp");
    EXPECT_TRUE(has(runBothWays(Work, "lint", {"src/one.cpp"}).Err,
                    Built + " built, and 1 unit began with one"));
  }
}

TEST(Preamble, GivesTheSameEditsInASourceAndInAHeader) {
  auto Wasteful = [](const std::string &Name) {
    return "inline Task " + Name + R"(() {
  char line[500];
  __builtin_sprintf(line, "%d", BYTES);
  __builtin_printf("%s.", line);
  co_await std::suspend_always{};
}
inline auto *use_)" +
           Name + " [[gnu::used]] = " + Name + ";\n";
  };
  Checkout Work;
  prepare(Work, "#define BYTES 111\n" + Wasteful("common"),
          "namespace {\n" + Wasteful("own") + "}");
  Outcome Done = runBothWays(Work, "shrink");
  EXPECT_TRUE(has(Done.Err, SharedByAll));
  EXPECT_EQ(llvm::StringRef(Done.Out).count(R"("safe":true)"), 4U) << Done.Out;
}

TEST(Preamble, LeavesAPipeToTheUnit) {
  Checkout Work;
  prepare(Work, "");
  Work.write(
      "src/piped.cpp",
      "#include <ballast.h>\n#include \"../pipe\"\n#include \"task.h\"\n" +
          coroutineKeeping("piped", "BYTES"));
  Work.compile("src/piped.cpp");
  // Shrink expects several parses, so it would give a lone unit a preamble.
  Outcome Done =
      Work.shell("mkfifo pipe; echo '#define BYTES 8' > pipe & "
                 "$0 shrink --cache-dir=cache --timeout=20 src/piped.cpp");
  EXPECT_EQ(Done.Status, 0) << Done.Err;
}

TEST(Preamble, IsNotBuiltForSmallHeaders) {
  Checkout Work;
  for (const std::string &Name : Names)
    Work.addUnit(Name, 10);
  EXPECT_FALSE(has(runBothWays(Work).Err, "preamble"));
}

TEST(Preamble, FollowsItsHeaders) {
  Checkout Work;
  prepare(Work, "#define BYTES 111");
  runBothWays(Work);
  Work.shell("touch -r late/shared.h time; sed -i s/111/222/ late/shared.h; "
             "touch -r time late/shared.h");
  EXPECT_EQ(keptBytes(parsed(runBothWays(Work).Out), "one"), 222U);
  Work.write("early/shared.h", "enum { BYTES = 333 };\n");
  Outcome Shadowed = runBothWays(Work);
  EXPECT_TRUE(has(Shadowed.Err, SharedByAll));
  EXPECT_EQ(keptBytes(parsed(Shadowed.Out), "one"), 333U);
}

TEST(Preamble, ADamagedOneIsReplaced) {
  Checkout Work;
  prepare(Work, "#define BYTES 111");
  runBothWays(Work);
  std::string Largest =
      Work.shell("printf %s $(ls -S cache/preambles/llvmcache-* | head -1)")
          .Out;
  std::string Bytes = Work.read(Largest);
  Bytes[Bytes.size() / 2] ^= 1;
  Work.write(Largest, Bytes);
  Work.shell("rm cache/llvmcache-*");
  EXPECT_TRUE(has(runBothWays(Work).Err, SharedByAll));
}

TEST(Preamble, StaysWithinTheCachesLimit) {
  Checkout Work;
  prepare(Work, "#define BYTES 111");
  EXPECT_FALSE(
      has(runBothWays(Work, "audit", {"--cache-size=1M"}).Err, "preamble"));
}

TEST(Preamble, AnErrorIsToldAsWithoutOne) {
  for (bool IsInHeader : {true, false}) {
    Checkout Work;
    std::string Wrong = "int wrong = missing;";
    prepare(Work, "#define BYTES 111\n" + (IsInHeader ? Wrong : ""),
            IsInHeader ? "" : Wrong);
    Outcome Done = runBothWays(Work);
    EXPECT_EQ(Done.Status, 2);
    EXPECT_TRUE(has(Done.Out, "undeclared identifier 'missing'"));
  }
}

/// What a header leaves for the unit, which then keeps Bytes in `three`.
struct Legacy {
  const char *Name;
  std::string Header, Unit;
  uint64_t Bytes;
};

const Legacy Legacies[] = {
    {"Counter", "enum { A = __COUNTER__, B = __COUNTER__ };",
     "enum { BYTES = __COUNTER__ };", 2},
    {"PushedMacro",
     "#define BYTES 7\n#pragma push_macro(\"BYTES\")\n#undef BYTES\n"
     "#define BYTES 9",
     "#pragma pop_macro(\"BYTES\")", 7},
    {"Packing", "#pragma pack(push, 1)",
     "struct S { char c; long l; };\nenum { BYTES = sizeof(S) };\n"
     "#pragma pack(pop)",
     9},
    {"NameOfTheSource",
     "constexpr char Base[] = __BASE_FILE__;\n"
     "enum { BYTES = Base[sizeof Base - 6] };",
     "", 'e'},
    {"OpenNamespace", "enum { BYTES = 5 };\nextern \"C++\" {", "}", 5},
};

class PreambleLegacy : public ::testing::TestWithParam<Legacy> {};

TEST_P(PreambleLegacy, ReachesTheUnit) {
  Checkout Work;
  prepare(Work, GetParam().Header, GetParam().Unit);
  EXPECT_EQ(keptBytes(parsed(runBothWays(Work).Out), "three"),
            GetParam().Bytes);
}

INSTANTIATE_TEST_SUITE_P(Preamble, PreambleLegacy,
                         ::testing::ValuesIn(Legacies),
                         [](const auto &Each) { return Each.param.Name; });

} // namespace
} // namespace awaitlens::test
