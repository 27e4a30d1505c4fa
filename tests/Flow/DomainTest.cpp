// The laws of places, sets of loans and states.
#include "Flow/Memory.h"
#include <gtest/gtest.h>
#include <random>
#include <set>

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

using Keys = std::set<std::pair<Place, Marks>>;

Keys keysOf(llvm::ArrayRef<Loan> Set) {
  Keys Found;
  for (const Loan &Each : Set)
    EXPECT_TRUE(Found.emplace(Each.Target, Loan::plain(Each.Is)).second);
  return Found;
}

Keys keysOf(const Loans &Set) { return keysOf({Set.begin(), Set.end()}); }

Loans randomLoans(std::mt19937 &Dice) {
  constexpr Marks Choices[] = {0, Loan::Task, Loan::Settled, Doubt::OtherPath,
                               Doubt::UnknownCode};
  std::vector<Loan> Made(Dice() % 8);
  for (Loan &Each : Made) {
    Place Root = Place::local(Dice() % 4);
    Each = {.Target = Dice() % 2 ? Root : Root.then(Left),
            .Is = Choices[Dice() % std::size(Choices)]};
  }
  return Loans(std::move(Made));
}

TEST(Loans, BehaveAsSetsWhoseCopiesAreIndependent) {
  std::mt19937 Dice(1); // NOLINT(bugprone-random-generator-seed)
  for (int Round = 0; Round < 500; ++Round) {
    const Loans First = randomLoans(Dice), Second = randomLoans(Dice);
    Keys Before = keysOf(First), Both = Before;
    Both.merge(keysOf(Second));
    Loans Joined = First;
    EXPECT_EQ(Joined.add(Second), Both != Before);
    EXPECT_EQ(keysOf(Joined), Both);
    EXPECT_EQ(keysOf(Loans::unite({Second, First})), Both);
    EXPECT_FALSE(Joined.add(Second));
    EXPECT_FALSE(First.unwound().has(Loan::Settled));
    EXPECT_EQ(keysOf(First), Before);

    std::erase_if(Both, [](const auto &Each) { return Each.first.Index != 2; });
    EXPECT_EQ(keysOf(Joined.under(Place::local(2))), Both);
  }
}

TEST(Loans, KeepTheFirstStory) {
  Loans Set = Loan{.Borrowed = {.Line = 1}};
  EXPECT_FALSE(Set.add(Loan{.Borrowed = {.Line = 2}}));
  EXPECT_EQ(Set.front().Borrowed.Line, 1U);
}

TEST(Memory, JoinsLoansByUnionAndPinsByIntersection) {
  Memory First{.Pinned = true, .SeenAlive = true}, Second{.SeenAlive = true};
  Second.insert(Place::local(2), Loan{.Target = Place::local(3)});
  EXPECT_TRUE(First.merge(Second));
  EXPECT_FALSE(First.merge(Second));
  EXPECT_FALSE(First.Pinned);
  EXPECT_TRUE(First.SeenAlive);
  EXPECT_EQ(keysOf(First.load(Loan{.Target = Place::local(2)})),
            (Keys{{Place::local(3), 0}}));
}

} // namespace
} // namespace awaitlens::flow
