#include "Support/Cases.h"
#include "Support/Project.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"
#include <set>

namespace awaitlens::test {
namespace {

using Names = std::set<std::string>;

Names wordsOf(llvm::StringRef Text) {
  llvm::SmallVector<llvm::StringRef> Words;
  llvm::SplitString(Text, Words);
  return {Words.begin(), Words.end()};
}

/// The named variables that are live, dead and borrowed.
std::array<Names, 3> describe(const Coroutine &Owner, const State &Point) {
  std::array<Names, 3> Groups;
  auto Add = [&](size_t Group, VariableId Id) {
    const Variable &Named = Owner.Variables[Id];
    if (Named.Kind == VariableKind::Local ||
        Named.Kind == VariableKind::Parameter)
      Groups[Group].insert(Named.Name);
  };
  for (const LiveVariable &Each : Point.Live)
    Add(0, Each.Id);
  for (VariableId Each : Point.Dead)
    Add(1, Each);
  for (const SelfBorrow &Each : Point.Borrows)
    Add(2, Each.Target);
  return Groups;
}

class LabelledStates : public Project,
                       public testing::WithParamInterface<std::string> {};

TEST_P(LabelledStates, AreWhatTheCommentsSay) {
  std::string Source =
      read(sourcePath("tests/cases/states/" + GetParam() + ".cpp"));
  write("a.cpp", Source);
  Result Found = audit(
      {"a.cpp", "--", "-std=c++23", "-O2", "-I" + sourcePath("tests/cases")});
  llvm::Regex Label(R"(// state: live\((.*)\) dead\((.*)\) borrowed\((.*)\))");
  for (auto [Index, Line] : llvm::enumerate(linesOf(Source))) {
    llvm::SmallVector<llvm::StringRef> Parts;
    if (!Label.match(Line, &Parts))
      continue;
    std::set<std::array<Names, 3>> Seen;
    for (const Coroutine &Owner : Found.Coroutines)
      for (const State &Point : Owner.States)
        if (Point.Where.File == "a.cpp" && Point.Where.Line == Index + 1 &&
            (Point.Kind == StateKind::Await || Point.Kind == StateKind::Yield))
          Seen.insert(describe(Owner, Point));
    std::array Wanted{wordsOf(Parts[1]), wordsOf(Parts[2]), wordsOf(Parts[3])};
    EXPECT_EQ(Seen, std::set{Wanted}) << "line " << Index + 1;
  }
}

INSTANTIATE_TEST_SUITE_P(Cases, LabelledStates,
                         testing::ValuesIn(namesIn("tests/cases/states",
                                                   ".cpp")),
                         ByFileName());

class States : public Project {
protected:
  Result analyse(const std::string &Code, const std::string &Flag = "-O2") {
    write("a.cpp", "#include \"mini_coro.h\"\nbool more() noexcept;\n" + Code);
    return audit(
        {"a.cpp", "--", "-std=c++20", Flag, "-I" + sourcePath("tests/cases")});
  }

  static Names edges(const Coroutine &Owner, EdgeKind Kind) {
    Names Found;
    for (const Edge &Each : Owner.Edges)
      if (Each.Kind == Kind)
        Found.insert(
            std::to_string(Each.From) + ">" +
            (Each.To ? std::to_string(*Each.To) : "end") +
            (Each.Handler ? "@" + std::to_string(Each.Handler->Line) : ""));
    return Found;
  }
};

TEST_F(States, EdgesFollowBranchesLoopsAndJumps) {
  Result Found = analyse(R"(Task<> f() {
again:
  co_await std::suspend_always{};
  if (more()) goto again;
  for (; more(); co_await std::suspend_always{}) {
    if (more()) co_return;
    co_await std::suspend_always{};
  }
})");
  const Coroutine &Owner = named(Found, "f");
  EXPECT_EQ(edges(Owner, EdgeKind::Resume),
            wordsOf("0>1 1>1 1>3 1>4 2>3 2>4 3>2"));
  EXPECT_EQ(edges(Owner, EdgeKind::Exception), Names{});
  EXPECT_EQ(edges(Owner, EdgeKind::Destroy),
            wordsOf("0>end 1>end 2>end 3>end 4>end"));
}

TEST_F(States, AnExceptionGoesToItsHandlerOrToTheEnd) {
  Result Found = analyse(R"(void risky();
Task<> f() {
  try {
    co_await std::suspend_always{};
    risky();
    co_return;
  } catch (int) {}
  co_await std::suspend_always{};
})");
  EXPECT_EQ(edges(named(Found, "f"), EdgeKind::Exception),
            wordsOf("1>2@9 1>3"));
}

TEST_F(States, KnowsTheStartAndTheAwaitsThatNeverSuspend) {
  Result Found = analyse(R"(Task<> lazy() { co_await std::suspend_never{}; }
Detached eager() { co_await yield(); })");
  EXPECT_EQ(named(Found, "lazy").Start, StartKind::Lazy);
  EXPECT_TRUE(named(Found, "lazy").States[1].NeverSuspends);
  const Coroutine &Eager = named(Found, "eager");
  EXPECT_EQ(Eager.Start, StartKind::Eager);
  EXPECT_FALSE(Eager.States[1].NeverSuspends);
  EXPECT_EQ(Eager.States[1].Awaited, "yield()");
  EXPECT_EQ(Eager.States[1].AwaiterType, "Yield");
}

TEST_F(States, ListsEachInstantiationAndATemplateWithNone) {
  Result Found = analyse(R"(
template <int N> Task<> used() { co_return; }
template <int N> Task<> unused() { co_return; }
void f() {
  spawn(used<1>());
  spawn(used<2>());
  auto generic = [](auto) -> Task<> { co_return; };
  spawn(generic(1));
})");
  EXPECT_EQ(std::ranges::count(Found.Coroutines, "used", &Coroutine::Name), 2);
  EXPECT_FALSE(named(Found, "unused").Instantiated);
  EXPECT_FALSE(named(Found, "unused").Layout);
  EXPECT_EQ(named(Found, "f::<lambda>").Layout->Source, FrameSource::Clang);
}

TEST_F(States, AnAwaitInAMacroIsWhereTheMacroIsUsed) {
  Result Found =
      analyse("#define PAUSE co_await yield()\nTask<> f() {\n  PAUSE;\n}");
  EXPECT_EQ(named(Found, "f").States[1].Where, (Location{"a.cpp", 5, 3}));
}

TEST_F(States, WorkWithLibcxx) {
  Result Found = analyse(R"(Task<> f() {
  std::vector<int> all(3);
  auto first = all.begin();
  co_await yield();
  check(*first);
})",
                         "-stdlib=libc++");
  const Coroutine &Owner = named(Found, "f");
  EXPECT_EQ(describe(Owner, Owner.States[1])[2], Names{"all"});
}

} // namespace
} // namespace awaitlens::test
