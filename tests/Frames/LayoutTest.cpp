#include "Support/Cases.h"
#include "Support/Project.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MathExtras.h"
#include <set>
#include <sstream>

namespace awaitlens::test {
namespace {

const Slot *slotOf(const Coroutine &Owner, const std::string &Name) {
  for (const Slot &Each : Owner.Layout->Slots)
    for (VariableId Id : Each.Occupants)
      if (Owner.Variables[Id].Name == Name)
        return &Each;
  return nullptr;
}

/// The compiler and its flags.
class RunningProgram : public Project,
                       public testing::WithParamInterface<std::string> {};

TEST_P(RunningProgram, AllocatesAndPlacesWhatTheAuditSays) {
  write("a.cpp", read(sourcePath("tests/cases/frames/addresses.cpp")));
  std::vector<std::string> Compile;
  for (llvm::StringRef Word : llvm::split(GetParam(), ' '))
    Compile.push_back(Word.str());
  Compile.emplace_back("-std=c++20");
  std::vector<std::string> Input{"a.cpp", "--"};
  if (Compile.front() == "g++")
    Input.insert(Input.begin(), "--gcc");
  llvm::append_range(Input, llvm::drop_begin(Compile));
  Result Found = audit(Input);

  Compile.emplace_back("a.cpp");
  ASSERT_EQ(run(Compile).Status, 0);
  std::istringstream Lines(run({"./a.out"}).Out);
  unsigned Checked = 0;
  uint64_t Number = 0;
  for (std::string Name, What; Lines >> Name >> What >> Number; ++Checked) {
    const Coroutine &Owner = named(Found, Name);
    const Slot *Place = slotOf(Owner, What);
    ASSERT_TRUE(What == "size" || Place) << Name << ' ' << What;
    EXPECT_EQ(Place ? Place->Offset : Owner.Layout->Size, Number)
        << Name << ' ' << What;
  }
  EXPECT_EQ(Checked, 21U);
}

INSTANTIATE_TEST_SUITE_P(Builds, RunningProgram,
                         testing::Values("clang++-22 -O0", "clang++-22 -O2",
                                         "clang++-22 -Os",
#ifdef __x86_64__
                                         "clang++-22 -O2 -m32",
#endif
                                         "g++ -O0", "g++ -O2"),
                         ByFileName());

class Layout : public Project {
protected:
  void expectTheCompilersFrames(const std::string &File,
                                const std::string &Level) {
    Result Found = audit({"--system-headers", File, "--", "-std=c++20", Level});
    std::string Remarks = run({"clang++-22", "-std=c++20", Level,
                               "-Rpass=coro-split", "-c", File})
                              .Err;
    size_t Real = 0;
    for (const Coroutine &Each : Found.Coroutines) {
      if (!Each.Layout || Each.Layout->Source != FrameSource::Clang)
        continue;
      ++Real;
      const Frame &Laid = *Each.Layout;
      EXPECT_TRUE(
          has(Remarks,
              llvm::formatv("'{0}' (frame_size={1}, align={2})", Each.Symbol,
                            llvm::alignTo(Laid.Size, Laid.Align), Laid.Align)
                  .str()));
      uint64_t Offset = 0;
      for (const Slot &Place : Laid.Slots)
        EXPECT_EQ(std::exchange(Offset, Offset + Place.Size), Place.Offset);
      EXPECT_EQ(Offset, Laid.Size);
    }
    EXPECT_EQ(Real, llvm::StringRef(Remarks).count("remark: Split '"));
  }

  const std::string Bloat = sourcePath("tests/cases/frames/bloat.cpp");
  const std::string ChatServer =
      boostExample("asio/example/cpp20/coroutines/chat_server.cpp");
};

TEST_F(Layout, EqualsTheRemarksAtEveryLevel) {
  for (const char *Level : {"-O0", "-O1", "-O2", "-O3", "-Os"})
    expectTheCompilersFrames(Bloat, Level);
}

TEST_F(Layout, EqualsTheRemarksOnAsio) {
  expectTheCompilersFrames(ChatServer, "-O2");
}

/// The large callee is skipped at first, and is then found to keep no address.
TEST_F(Layout, EqualsTheRemarksWhenAnIndirectCallBecomesDirect) {
  for (int Stores : {5, 500}) {
    std::string Source =
        read(Bloat) + "volatile char sink;\nvoid drain(char *text) {\n";
    for (int Index = 0; Index < Stores; ++Index)
      Source += "  sink = text[" + std::to_string(Index) + "];\n";
    write("a.cpp", Source + R"(}
inline void apply(void (*visit)(char *), char *text) { visit(text); }
Job indirect() {
  char text[600] = {sink};
  apply(drain, text);
  co_await std::suspend_always{};
})");
    expectTheCompilersFrames(path("a.cpp"), "-O2");
  }
}

TEST_F(Layout, GivesEachKindOfBloatItsReason) {
  auto Causes = [](const Result &Found, const std::string &Name) {
    std::set<StoreCause> All;
    for (const Slot &Place : named(Found, Name).Layout->Slots)
      for (const StoreReason &Each : Place.Reasons)
        if (Place.Size >= 32)
          All.insert(Each.Cause);
    return All;
  };
  Result Optimised = audit({Bloat, "--", "-std=c++20", "-O2"});
  for (auto [Name, Cause] :
       {std::pair{"dead_in_scope", StoreCause::DeadInScope},
        {"scoped_in_loop", StoreCause::KeptByLoop},
        {"inlined_in_loop", StoreCause::InlinedFromCallee},
        {"unbraced_case", StoreCause::NoLifetimeMarkers},
        {"temporary_in_operand", StoreCause::AwaitedTemporary},
        {"parameter_by_value", StoreCause::ByValueParameter},
        {"over_aligned", StoreCause::Padding},
        {"by_value_transform", StoreCause::ArgumentTemporary}})
    EXPECT_TRUE(Causes(Optimised, Name).contains(Cause)) << Name;
  for (const char *Name : {"empty", "scoped"})
    EXPECT_TRUE(Causes(Optimised, Name).empty()) << Name;
  Result Plain = audit({Bloat, "--", "-std=c++20", "-O0"});
  for (const char *Name : {"disjoint_scopes", "three_awaiters"}) {
    EXPECT_FALSE(Causes(Optimised, Name).contains(StoreCause::NotShared))
        << Name;
    EXPECT_TRUE(Causes(Plain, Name).contains(StoreCause::NotShared)) << Name;
  }
  EXPECT_LT(named(Optimised, "dead_in_scope").Layout->Floor, 64U);
}

TEST_F(Layout, OperandsThatTheOptimiserKeepsAreWaste) {
  std::string Steps;
  for (int Step = 0; Step < 20; ++Step)
    Steps += llvm::formatv(
        "long v{0} = next(); co_await yield(); sum += v{0};\n", Step);
  write("a.cpp", "#include \"mini_coro.h\"\nlong next();\n"
                 "Task<long> total() { long sum = 0;\n" +
                     Steps + "co_return sum; }");
  Result Found = audit(
      {"a.cpp", "--", "-std=c++20", "-O2", "-I" + sourcePath("tests/cases")});
  const Coroutine &Total = named(Found, "total");
  // All twenty are stored and added up at the end, where two would do.
  EXPECT_GE(Total.Layout->waste(), 17 * sizeof(long));
  ASSERT_TRUE(slotOf(Total, "v3"));
  EXPECT_EQ(slotOf(Total, "v3")->Reasons.back().Cause,
            StoreCause::KeptByCompiler);
}

TEST_F(Layout, NamesAsiosReaderUnderBothCompilers) {
  for (FrameSource Source : {FrameSource::Clang, FrameSource::Gcc}) {
    std::vector<std::string> Input{ChatServer};
    if (Source == FrameSource::Gcc)
      Input.emplace_back("--gcc");
    Result Found = audit(Input);
    const Coroutine &Reader = named(Found, "chat_session::reader");
    ASSERT_EQ(Reader.Layout->Source, Source);
    EXPECT_TRUE(Reader.SelfReferential);
    ASSERT_TRUE(slotOf(Reader, "read_msg"));
    EXPECT_TRUE(
        llvm::is_contained(llvm::map_range(slotOf(Reader, "read_msg")->Reasons,
                                           std::mem_fn(&StoreReason::Cause)),
                           StoreCause::Borrowed));
    for (const Slot &Place : Reader.Layout->Slots)
      EXPECT_TRUE(Place.Kind != SlotKind::Data || !Place.Occupants.empty())
          << Place.Offset;
  }
}

TEST_F(Layout, CodeThatIsNotEmittedGetsAnEstimateThatSaysWhy) {
  write("a.cpp", R"(#include "mini_coro.h"
void fill(char *);
inline Task<> unused() { char block[500]; fill(block); co_await yield(); fill(block); })");
  Result Found = audit(
      {"a.cpp", "--", "-std=c++20", "-O2", "-I" + sourcePath("tests/cases")});
  const Frame &Guess = *named(Found, "unused").Layout;
  EXPECT_EQ(Guess.Source, FrameSource::Estimate);
  EXPECT_TRUE(
      has(Guess.EstimateReason.value_or(""), "nothing in this unit uses it"));
  EXPECT_NEAR(Guess.Size, 540, 20);
}

} // namespace
} // namespace awaitlens::test
