// One unit's failure, an interrupt or a full disk loses nothing else.
#include "Driver/Checkout.h"

namespace awaitlens::test {
namespace {

/// src/stuck.cpp includes a pipe, so its worker waits for as long as we like.
void addStuckUnit(Checkout &Work) {
  Work.compile("src/a.cpp");
  Work.write("src/stuck.cpp", "#include \"../pipe\"\n");
  Work.compile("src/stuck.cpp");
  Work.addUnit("z", 5);
  ASSERT_EQ(Work.shell("mkfifo pipe").Status, 0);
}

/// Runs Script once the worker is stuck, with $tool and $worker set. The status
/// is the tool's.
Outcome whileStuck(const Checkout &Work, const std::string &Script) {
  return Work.shell(R"(mkdir -p ../tmp
TMPDIR=$PWD/../tmp env --default-signal=INT $0 audit -j1 --format=json -o out.json &
tool=$!
exec 3> pipe
worker=$(grep -ls "^PPid:.$tool$" /proc/[0-9]*/status | cut -d/ -f3)
)" + Script + R"(
wait $tool
status=$?
[[ -e /proc/$worker ]] && echo the worker lives
ls ../tmp
exit $status)");
}

void expectOnlyFailure(const Result &Found, const std::string &File,
                       const std::string &Cause) {
  ASSERT_EQ(Found.Units.size(), 3U);
  EXPECT_EQ(Found.Units[1].File, File);
  EXPECT_EQ(Found.Units[1].Status, UnitStatus::Failed);
  EXPECT_TRUE(has(Found.Units[1].Error.value_or(""), Cause));
  EXPECT_EQ(keptBytes(Found), 100U);
  EXPECT_EQ(keptBytes(Found, "z"), 5U);
}

TEST(Isolation, AKilledWorker) {
  for (auto [Signal, Cause] :
       {std::pair("KILL", "signal 9"), std::pair("SEGV", "signal 11")}) {
    Checkout Work;
    addStuckUnit(Work);
    Outcome Done =
        whileStuck(Work, "kill -" + std::string(Signal) + " $worker");
    EXPECT_EQ(Done.Status, 2);
    EXPECT_TRUE(has(Done.Err, "src/stuck.cpp"));
    expectOnlyFailure(parsed(Work.read("out.json")), "src/stuck.cpp", Cause);
  }
}

TEST(Isolation, ATimeout) {
  Checkout Work;
  addStuckUnit(Work);
  expectOnlyFailure(Work.audit({"--timeout=3"}, 2), "src/stuck.cpp",
                    "timeout of 3 s");
}

TEST(Isolation, AMemoryLimit) {
  Checkout Work;
  Work.compile("src/a.cpp");
  Work.write("src/huge.cpp",
             "#include <coroutine>\n#define X(a) a a a a a a a a\n"
             "int f() { X(X(X(X(X(X(X(X(f();)))))))) }");
  Work.compile("src/huge.cpp");
  Work.addUnit("z", 5);
  expectOnlyFailure(Work.audit({"--memory-limit=300M"}, 2), "src/huge.cpp",
                    "memory limit of 300 MiB");
}

TEST(Isolation, ACompileError) {
  Checkout Work;
  Work.compile("src/a.cpp");
  Work.write("src/bad.cpp", "int f() { return caf\xE9 + missing; }\n");
  Work.compile("src/bad.cpp");
  Work.addUnit("z", 5);
  expectOnlyFailure(Work.audit({}, 2), "src/bad.cpp", "src/bad.cpp:1:");
}

TEST(Isolation, AnInterruptStopsTheWorkersAndLeavesNoFile) {
  for (auto [Signal, Status] :
       {std::pair("INT", 130), std::pair("TERM", 143)}) {
    Checkout Work;
    addStuckUnit(Work);
    Work.write("out.json", "old");
    std::string Before = Work.shell("ls").Out;
    Outcome Done = whileStuck(Work, "kill -" + std::string(Signal) + " $tool");
    EXPECT_EQ(Done.Status, Status);
    EXPECT_EQ(Done.Out, "");
    EXPECT_EQ(Work.read("out.json"), "old");
    EXPECT_EQ(Work.shell("ls").Out, Before);
  }
}

TEST(Output, AFailedWriteLeavesTheOldFile) {
  Checkout Work;
  Work.compile("src/a.cpp");
  Work.auditJson({"-o", "saved.json"});
  Work.write("out/frames.json", "old");
  Outcome Done =
      Work.shell("ulimit -f 1; $0 merge saved.json -o out/frames.json");
  EXPECT_EQ(Done.Status, 2);
  EXPECT_TRUE(has(Done.Err, "frames.json: File too large"));
  EXPECT_EQ(Work.shell("ls out; cat out/*").Out, "frames.json\nold");
}

TEST(Output, AFullStandardOutputIsAnError) {
  Outcome Done = Checkout().shell("$0 explain > /dev/full");
  EXPECT_EQ(Done.Status, 2);
  EXPECT_TRUE(has(Done.Err, "No space left"));
}

TEST(Output, KeepsLinksPermissionsAndPipes) {
  Checkout Work;
  std::string Rules = Work.awaitlens({"explain"}).Out;
  EXPECT_EQ(
      Work.shell("touch real; chmod 640 real; ln -s real link; $0 explain "
                 "-o link; stat -c %a real; readlink link; cat real")
          .Out,
      "640\nreal\n" + Rules);
  EXPECT_EQ(Work.shell("mkfifo pipe; $0 explain -o pipe & cat pipe").Out,
            Rules);
}

TEST(Output, ProgressIsShownOnATerminalOnly) {
  Checkout Work;
  Work.compile("src/a.cpp");
  EXPECT_EQ(Work.awaitlens({"audit", "--no-cache"}).Err, "");
  EXPECT_TRUE(has(Work.shell("script -qec \"$0 audit\" /dev/null").Out,
                  "analysed 0 of 1 unit"));
}

} // namespace
} // namespace awaitlens::test
