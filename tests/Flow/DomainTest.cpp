// The laws of places, sets, tables and memories.
#include "Flow/Memory.h"
#include <gtest/gtest.h>
#include <random>

namespace awaitlens::flow {
namespace {

constexpr Name Left{10}, Right{11};

Place path(std::initializer_list<Name> Steps) {
  Place Reached = Place::argument(0);
  for (Name Step : Steps)
    Reached = Reached.then(Step);
  return Reached;
}

TEST(Place, OnePlaceStandsForTheFurtherNodes) {
  EXPECT_EQ(path({Name::Link, Name::Pointee, Name::Link, Name::Pointee}),
            path({Name::Link, Name::Pointee}));
  EXPECT_EQ(path({Left, Name::Owned, Right, Name::Owned, Left, Name::Owned}),
            path({Left, Name::Owned}));
  // A neighbour's link is not the node's own.
  EXPECT_NE(path({Name::Link, Name::Pointee, Name::Link}), path({Name::Link}));
  EXPECT_NE(path({Left, Name::Owned, Name::Owned}), path({Left, Name::Owned}));
}

TEST(Place, OwnsOnlyWhatNoPointerLeadsTo) {
  EXPECT_TRUE(path({Left}).owns(path({Left, Name::Owned, Right})));
  EXPECT_FALSE(path({Left}).owns(path({Left, Right})));
  EXPECT_FALSE(path({Left}).contains(path({Left, Name::Owned, Name::Pointee})));
}

/// For each target: whether every pointer to it is in doubt.
using Keys = std::map<Place, bool>;

Keys keysOf(llvm::ArrayRef<Pointer> All) {
  Keys Found;
  for (const Pointer &Each : All)
    EXPECT_TRUE(Found.emplace(Each.Target, any(Each.Doubts)).second);
  return Found;
}

Keys keysOf(const Pointers &All) { return keysOf({All.begin(), All.end()}); }

Keys joined(Keys Mine, const Keys &Theirs) {
  for (auto [Target, IsInDoubt] : Theirs)
    Mine.try_emplace(Target, true).first->second &= IsInDoubt;
  return Mine;
}

Pointers randomPointers(std::mt19937 &Dice) {
  constexpr Doubt Choices[] = {Doubt::None, Doubt::OtherPath,
                               Doubt::UnknownCode};
  std::vector<Pointer> Made(Dice() % 8);
  for (Pointer &Each : Made) {
    Place Root = Place::local(Dice() % 4);
    Each = {.Target = Dice() % 2 ? Root : Root.then(Left),
            .Doubts = Choices[Dice() % std::size(Choices)]};
  }
  return Pointers(std::move(Made));
}

TEST(Pointers, BehaveAsSetsInWhichAProofWins) {
  std::mt19937 Dice(1); // NOLINT(bugprone-random-generator-seed)
  for (int Round = 0; Round < 500; ++Round) {
    const Pointers First = randomPointers(Dice), Second = randomPointers(Dice);
    Keys Before = keysOf(First), Both = joined(Before, keysOf(Second));
    Pointers Joined = First;
    EXPECT_EQ(Joined.add(Second), Both != Before);
    EXPECT_EQ(keysOf(Joined), Both);
    EXPECT_EQ(keysOf(Pointers::unite({Second, First})), Both);
    EXPECT_FALSE(Joined.add(Second));
    EXPECT_EQ(keysOf(First), Before);

    std::erase_if(Both, [](const auto &Each) { return Each.first.Index != 2; });
    EXPECT_EQ(keysOf(Joined.under(Place::local(2))), Both);
  }
}

TEST(Pointers, KeepTheFirstStory) {
  History Past;
  Pointers All = Pointer{.Past = Past.begin({.Line = 1})};
  EXPECT_FALSE(All.add(Pointer{.Past = Past.begin({.Line = 2})}));
  EXPECT_EQ(Past.tell(All.front().Past).Borrowed.Line, 1U);
}

TEST(Table, BehavesAsAMapWhoseCopiesAreIndependent) {
  using Plain = std::map<unsigned, Keys>;
  std::mt19937 Dice(1); // NOLINT(bugprone-random-generator-seed)
  std::array<std::pair<Table<Holding>, Plain>, 4> Copies;
  for (int Round = 0; Round < 2000; ++Round) {
    auto &[Mine, Expected] = Copies[Dice() % Copies.size()];
    auto [Theirs, Other] = Copies[Dice() % Copies.size()];
    if (unsigned Choice = Dice() % 8; Choice == 0) {
      Mine = Theirs;
      Expected = Other;
    } else if (Choice == 1) {
      Plain Before = Expected;
      for (const auto &[Id, Held] : Other)
        Expected[Id] = joined(Expected[Id], Held);
      EXPECT_EQ(Mine.join(Theirs, {}), Expected != Before);
    } else {
      unsigned Id = Dice() % 40;
      Mine.set(Id, {randomPointers(Dice)});
      Expected[Id] = keysOf(Mine.get(Id).Held);
      std::erase_if(Expected,
                    [](const auto &Each) { return Each.second.empty(); });
    }
    for (const auto &[Each, Wanted] : Copies) {
      Plain Found;
      for (unsigned Id : Each.with(Concern::Any))
        Found[Id] = keysOf(Each.get(Id).Held);
      ASSERT_EQ(Found, Wanted);
    }
  }
}

TEST(Memory, JoinsPointersAndStagesByUnionAndPinsByIntersection) {
  Ledger Shared;
  Memory First(Shared), Second(Shared);
  First.Pinned = First.SeenAlive = Second.SeenAlive = true;
  First.addTask(Place::task(1), {.Stages = Stage::Running});
  Second.addTask(Place::task(1), {.Stages = Stage::Finished});
  Second.insert(Place::local(2), Pointer{Place::local(3)});
  EXPECT_TRUE(First.join(Second, Memory(Shared)));
  EXPECT_FALSE(First.join(Second, Memory(Shared)));
  EXPECT_FALSE(First.Pinned);
  EXPECT_TRUE(First.SeenAlive);
  EXPECT_EQ(First.task(Place::task(1))->doubts(), Doubt::OtherPath);
  EXPECT_EQ(keysOf(First.load(Pointer{Place::local(2)})),
            (Keys{{Place::local(3), false}}));
}

} // namespace
} // namespace awaitlens::flow
