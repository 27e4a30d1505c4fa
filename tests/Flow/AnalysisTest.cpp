// The rules of docs/analysis.md, on events that are written by hand.
#include "Flow/Dump.h"
#include "Flow/Liveness.h"
#include "Flow/Sketch.h"
#include <gmock/gmock.h>
#include <set>

namespace awaitlens::flow {
namespace {

using Labels = std::set<std::string>;

class Flow : public testing::Test {
protected:
  /// `reader` starts at once, suspends, and then uses its two arguments.
  Flow() {
    Sketch Reader(World, "reader");
    Reader.startAs(/*IsEager=*/true);
    Reader.await();
    for (unsigned Position : {1, 2})
      Reader.emit(Op::Use, {Reader.argument(Position)});
  }

  const Program::Entry &analysed(llvm::StringRef Label) {
    return *World.analysed(World.Names.intern(Label));
  }

  /// The locals of which a borrow is seen dead, with no doubt.
  Labels danglingIn(llvm::StringRef Label) {
    const Program::Entry &Done = analysed(Label);
    Labels Found;
    for (const Observation &Each : Done.Result->Observations)
      if (Each.pointer().isDead() && !Each.pointer().Doubts)
        Found.insert(
            World.Names.text(Done.Body->Locals[Each.target().Index].Label));
    return Found;
  }

  /// Each pointer is its own variable's address, or else the pointer before it.
  void writePointers(llvm::StringRef Label, int Count) {
    Sketch Code(World, Label);
    Code.startAs(/*IsEager=*/false);
    Value Last = Code.argument(1);
    for (int Index = 0; Index < Count; ++Index) {
      Value Pointer = Code.keep("p", Last), Own = Code.local("v");
      Code.maybe([&] { Code.emit(Op::Store, {Pointer, Own}); });
      Last = Code.emit(Op::Load, {Pointer});
    }
    Code.await();
  }

  Program World;
};

TEST_F(Flow, AnAwaitFinishesOnlyTheTaskThatItNames) {
  {
    Sketch Code(World, "parent");
    Code.startAs(/*IsEager=*/true);
    Value Joined = Code.local("joined"), Left = Code.local("left");
    Value First = Code.keep("first", Code.call("reader", {Joined}));
    Code.keep("second", Code.call("reader", {Left}));
    Code.await(First);
  }
  EXPECT_EQ(danglingIn("parent"), Labels{"left"});
}

TEST_F(Flow, ABlockingWaitFinishesOnlyTheTasksThatCanSignalIt) {
  {
    Sketch Code(World, "parent");
    Value Latch = Code.local("latch"), Joined = Code.local("joined"),
          Left = Code.local("left");
    Code.emit(Op::Detach, {Code.call("reader", {Joined, Latch})});
    Code.emit(Op::Detach, {Code.call("reader", {Left})});
    Code.emit(Op::Block, {Latch});
  }
  EXPECT_EQ(danglingIn("parent"), Labels{"left"});
}

TEST_F(Flow, ASignalOfTheCallersMayComeFromAnyTask) {
  {
    Sketch Code(World, "parent");
    Code.emit(Op::Detach, {Code.call("reader", {Code.local("text")})});
    Code.emit(Op::Block, {Code.argument(1)});
  }
  EXPECT_EQ(danglingIn("parent"), Labels{});
}

TEST_F(Flow, WhatACalleeDoesLaterCountsOnceItIsAwaited) {
  {
    Sketch Code(World, "leave");
    Code.startAs(/*IsEager=*/false);
    Code.await();
    Code.emit(Op::Store, {Code.argument(1), 0});
  }
  for (bool Awaits : {true, false}) {
    std::string Label = Awaits ? "awaits" : "forgets";
    {
      Sketch Code(World, Label);
      Code.startAs(/*IsEager=*/false);
      Code.emit(Op::Store, {Code.argument(1), Code.local("name")});
      Value Task = Code.keep("task", Code.call("leave", {Code.argument(1)}));
      Code.await(Awaits ? Task : 0);
    }
    EXPECT_EQ(danglingIn(Label), Awaits ? Labels{} : Labels{"name"});
  }
}

TEST_F(Flow, WhatAnAwaitedCalleeAlwaysDeletesIsGone) {
  for (bool Always : {true, false}) {
    std::string Label = Always ? "always" : "sometimes";
    {
      Sketch Code(World, Label + " closes");
      Code.startAs(/*IsEager=*/false);
      Code.await();
      auto Delete = [&] { Code.emit(Op::Delete, {Code.argument(1)}); };
      Always ? Delete() : Code.maybe(Delete);
    }
    {
      Sketch Code(World, Label);
      Code.startAs(/*IsEager=*/false);
      Value Pointer = Code.keep("pointer", Code.local("object"));
      Code.await(
          Code.keep("task", Code.call(Label + " closes",
                                      {Code.emit(Op::Load, {Pointer})})));
      Code.emit(Op::Use, {Code.emit(Op::Load, {Pointer})});
    }
    EXPECT_EQ(danglingIn(Label), Always ? Labels{"object"} : Labels{});
  }
}

TEST_F(Flow, AnObjectEndsWithItsLastOwner) {
  for (bool Outlives : {true, false}) {
    std::string Label = Outlives ? "outlives" : "ends";
    {
      Sketch Code(World, Label);
      Value Outer = Code.local("outer");
      Code.scoped([&] {
        Value Second = Outlives ? Outer : Code.local("second"),
              First = Code.local("first");
        Code.emit(Op::CoOwn, {First, Second});
        Code.emit(Op::Detach,
                  {Code.call("reader", {Code.emit(Op::Owned, {First})})});
      });
      Code.emit(Op::Drain);
    }
    EXPECT_EQ(danglingIn(Label), Outlives ? Labels{} : Labels{"second"});
  }
}

TEST_F(Flow, JoiningTheLatestTaskOfALoopLeavesTheOlderOnes) {
  {
    Sketch Code(World, "parent");
    Code.startAs(/*IsEager=*/true);
    Value Text = Code.local("text"), All = Code.local("all"),
          Last = Code.local("last");
    Code.repeat([&] {
      Code.emit(Op::Insert, {All, Code.emit(Op::Load, {Last})});
      Code.emit(Op::Store, {Last, Code.call("reader", {Text})});
    });
    Code.await(Last);
  }
  EXPECT_EQ(danglingIn("parent"), Labels{"text"});
}

TEST_F(Flow, WhatLiesBehindTooManyPointersIsInDoubt) {
  for (int Depth : {2, 3}) {
    std::string Label = std::to_string(Depth);
    {
      Sketch Code(World, Label);
      Value Holder = Code.argument(1);
      for (int Step = 0; Step < Depth; ++Step)
        Holder = Code.emit(Op::Load,
                           {Code.field(Holder, "next" + std::to_string(Step))});
      Code.emit(Op::Store, {Holder, Code.local("text")});
    }
    const std::vector<Observation> &Seen = analysed(Label).Result->Observations;
    ASSERT_EQ(Seen.size(), 1U);
    EXPECT_EQ(Seen[0].pointer().Doubts, when(Depth == 3, Doubt::TooDeep));
  }
}

TEST_F(Flow, FieldsBranchesAndTasksCostStepsInProportion) {
  auto StepsFor = [&](int Count) {
    std::string Label = std::to_string(Count);
    {
      Sketch Code(World, Label);
      Code.startAs(/*IsEager=*/true);
      Value Object = Code.local("object");
      for (int Index = 0; Index < Count; ++Index) {
        Value Text = Code.local("text"),
              Task = Code.keep("task", Code.call("reader", {Text}));
        Code.maybe([&] {
          Code.emit(Op::Store,
                    {Code.field(Object, std::to_string(Index)), Text});
        });
        Code.await(Task);
      }
    }
    uint64_t Before = StepsTaken;
    EXPECT_FALSE(analysed(Label).Result->GaveUp);
    return StepsTaken - Before;
  };
  EXPECT_LE(StepsFor(3000), 15 * StepsFor(300));
}

TEST_F(Flow, RecursionHidesNoBugWhereverTheAnalysisBegins) {
  {
    Sketch Child(World, "child"), Spawner(World, "spawner");
    Child.startAs(/*IsEager=*/true);
    Child.await();
    Child.call("spawner", {});
    Child.emit(Op::Use, {Child.argument(1)});
    Spawner.emit(Op::Detach,
                 {Spawner.call("child", {Spawner.local("packet")})});
  }
  for (const char *First : {"child", "spawner"}) {
    for (auto &[Key, Each] : World.Entries)
      Each.Result.reset();
    analysed(First);
    EXPECT_EQ(danglingIn("spawner"), Labels{"packet"}) << First;
  }
}

TEST_F(Flow, FollowsAChainOfCallsOfAnyLength) {
  std::string Callee = "reader";
  for (int Depth = 0; Depth < 20'000; ++Depth) {
    Sketch Code(World, std::to_string(Depth));
    Value Task = Code.call(std::exchange(Callee, std::to_string(Depth)),
                           {Code.argument(1)});
    if (Depth == 0)
      Code.emit(Op::Detach, {Task});
  }
  {
    Sketch Code(World, "top");
    Code.call(Callee, {Code.local("text")});
  }
  EXPECT_EQ(danglingIn("top"), Labels{"text"});
}

TEST_F(Flow, PastItsBudgetAFunctionHasNoDeadVariable) {
  writePointers("small", 20);
  writePointers("large", 2000);
  for (bool GivesUp : {false, true}) {
    const Program::Entry &Done = analysed(GivesUp ? "large" : "small");
    EXPECT_EQ(Done.Result->GaveUp, GivesUp);
    EXPECT_EQ(computeStates(*Done.Body, *Done.Result, World.Names)
                  .back()
                  .Dead.empty(),
              GivesUp);
  }
}

TEST_F(Flow, ACallerTakesSuchAFunctionToKeepItsArguments) {
  writePointers("large", 2000);
  {
    Sketch Code(World, "caller");
    Code.startAs(/*IsEager=*/false);
    Code.call("large", {Code.local("buffer")});
    Code.await();
  }
  const Program::Entry &Done = analysed("caller");
  EXPECT_FALSE(Done.Result->GaveUp);
  EXPECT_EQ(
      computeStates(*Done.Body, *Done.Result, World.Names).back().Live.size(),
      1U);
  EXPECT_EQ(danglingIn("caller"), Labels{});
}

TEST_F(Flow, StepsGrowNoFasterThanTheCode) {
  auto StepsFor = [&](int Count) {
    std::string Label = std::to_string(Count);
    writePointers(Label, Count);
    uint64_t Before = StepsTaken;
    analysed(Label);
    return StepsTaken - Before;
  };
  EXPECT_LE(StepsFor(8000), 5 * StepsFor(2000));
}

TEST_F(Flow, TheDumpHasEventsStatesAndTheSummary) {
  {
    Sketch Code(World, "parent");
    Code.startAs(/*IsEager=*/false);
    Code.await(Code.keep("task", Code.call("reader", {Code.argument(1)})));
  }
  const Program::Entry &Done = analysed("parent");
  EXPECT_THAT(dump(*Done.Body, *Done.Result, World.Names),
              testing::ContainsRegex(
                  "call reader %0 %2.*at suspension 6.*task holds task3/0.*"
                  "task3/0 running.*use argument1.*summary.*task0/0 idle.*use "
                  "argument1"));
}

} // namespace
} // namespace awaitlens::flow
