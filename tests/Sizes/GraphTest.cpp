#include "Support/Project.h"

namespace awaitlens::test {
namespace {

class Graph : public Project {
protected:
  /// Runs the units with an operator new that counts, and gives the peak of
  /// the live bytes and the allocations at that moment.
  std::string measuredPeak(std::vector<std::string> Command) const {
    writeUnit("count.cpp", R"(#include <cstdio>
#include <cstdlib>
static std::size_t bytes, blocks, peak, blocks_at_peak;
void *operator new(std::size_t size) {
  ++blocks;
  if ((bytes += size) > peak) peak = bytes, blocks_at_peak = blocks;
  return std::malloc(size);
}
void operator delete(void *block, std::size_t size) noexcept {
  --blocks, bytes -= size;
  std::free(block);
}
void touch(const void *) {}
void run(const Task &task) {
  task.handle.resume();
  std::printf("%zu bytes in %zu allocation", peak, blocks_at_peak);
})");
    Command.insert(Command.begin(),
                   {"clang++-22", "-std=c++20", "-O2", "count.cpp"});
    Outcome Built = run(Command);
    EXPECT_EQ(Built.Status, 0) << Built.Err;
    return "peak: " + run({"./a.out"}).Out;
  }

  std::string graph() const {
    Outcome Ran = awaitlens({"graph", "--from", "saved.json"});
    EXPECT_EQ(Ran.Status, 0) << Ran.Err;
    return Ran.Out;
  }
};

std::string chainOf(const Result &Document, const EntryPoint &Entry) {
  std::string Names = Entry.Caller;
  for (CoroutineId Id : Entry.Chain)
    Names += " " + Document.Coroutines[Id].Name;
  return Names;
}

TEST_F(Graph, PeakAcrossUnitsIsWhatARunAllocates) {
  writeUnit("a.cpp", R"(Task light(), middle();
Task top() { co_await light(); co_await middle(); }
int main() { run(top()); })");
  writeUnit("b.cpp", R"(Task heavy();
Task light() { HOLD(data, 900, std::suspend_never{}); }
Task middle() { HOLD(data, 500, heavy()); })");
  writeUnit("c.cpp", R"(Task light();
Task heavy() { HOLD(data, 700, light()); })");
  Result Document = audit({"a.cpp", "b.cpp", "c.cpp"});
  ASSERT_EQ(Document.Graph.Entries.size(), 1U);
  const EntryPoint &Entry = Document.Graph.Entries[0];
  EXPECT_EQ(chainOf(Document, Entry), "main top middle heavy light");
  EXPECT_FALSE(Entry.LowerBound || Entry.Unbounded || Entry.Estimated);
  EXPECT_TRUE(has(graph(), measuredPeak({"a.cpp", "b.cpp", "c.cpp"})));

  Document = audit({"a.cpp", "b.cpp"});
  EXPECT_TRUE(Document.Graph.Entries.at(0).LowerBound);
  EXPECT_TRUE(has(graph(), "peak: at least "));
  EXPECT_TRUE(has(graph(), "unknown callee"));
}

TEST_F(Graph, ShowsTheEmbeddedFrameAndTheSavedAllocation) {
  writeUnit("a.cpp", R"(Task leaf();
Task child() { HOLD(data, 3000, leaf()); }
Task parent() { co_await child(); }
int main() { run(parent()); })");
  writeUnit("b.cpp", "Task leaf() { co_return; }");
  Result Plain = audit({"a.cpp", "b.cpp"}, "plain.json");
  EXPECT_EQ(Plain.Graph.Entries.at(0).Allocations, 3U);

  Result Elided =
      audit({"a.cpp", "b.cpp", "--", "-std=c++20", "-O2", "-DELIDABLE"});
  EXPECT_EQ(Elided.Graph.Entries.at(0).Allocations, 2U);
  const std::vector<Slot> &Slots = named(Elided, "parent").Layout->Slots;
  auto Embedded = std::ranges::find(Slots, SlotKind::ElidedFrame, &Slot::Kind);
  ASSERT_NE(Embedded, Slots.end());
  EXPECT_EQ(Embedded->Callee, named(Elided, "child").Symbol);
  EXPECT_GT(Embedded->Size, 3000U);
  EXPECT_TRUE(has(graph(), "elided into the caller"));
  EXPECT_TRUE(has(graph(), measuredPeak({"a.cpp", "b.cpp", "-DELIDABLE"})));

  Outcome Lost = awaitlens({"diff", "saved.json", "plain.json"});
  EXPECT_TRUE(has(Lost.Out, "elision lost: child now allocates"));
}

TEST_F(Graph, RecursionHasNoBound) {
  writeUnit("a.cpp", R"(Task odd(int);
Task even(int n) { if (n) co_await odd(n - 1); }
Task odd(int n) { if (n) co_await even(n - 1); }
Task walk(int n) { co_await even(n); }
Task flat() { co_await Pause{}; }
void start(int n) { run(flat()); run(walk(n)); })");
  Result Document = audit();
  ASSERT_EQ(Document.Graph.Cycles.size(), 1U);
  EXPECT_EQ(Document.Graph.Cycles[0].size(), 2U);
  ASSERT_EQ(Document.Graph.Entries.size(), 2U);
  EXPECT_EQ(Document.Graph.Entries[0].Callee, "walk");
  EXPECT_TRUE(Document.Graph.Entries[0].Unbounded);
  EXPECT_FALSE(Document.Graph.Entries[1].Unbounded);
  EXPECT_TRUE(has(graph(), "no bound, because of recursion"));
}

TEST_F(Graph, StaticCoroutinesOfOneNameStayApart) {
  for (auto [Unit, Size] : {std::pair{"a", "100"}, {"b", "5000"}})
    writeUnit(Unit + std::string(".cpp"),
              std::string("static Task work() { HOLD(data, ") + Size +
                  ", Pause{}); }\nvoid " + Unit + "() { run(work()); }");
  Result Document = audit({"a.cpp", "b.cpp"});
  ASSERT_EQ(Document.Graph.Entries.size(), 2U);
  EXPECT_EQ(Document.Graph.Entries[0].Caller, "b");
  EXPECT_GT(Document.Graph.Entries[0].PeakBytes, 5000U);
  EXPECT_LT(Document.Graph.Entries[1].PeakBytes, 200U);
}

TEST_F(Graph, NamesTheOperatorNewOfEachCoroutine) {
  writeUnit("a.cpp", R"(struct Pooled {
  struct promise_type {
    static void *operator new(decltype(sizeof 0));
    Pooled get_return_object();
    Pause initial_suspend();
    Pause final_suspend() noexcept;
    void return_void();
    void unhandled_exception();
  };
};
Pooled pooled() { co_return; }
Task plain() { co_return; })");
  Result Document = audit();
  for (auto [Name, Operator] :
       {std::pair{"pooled", "the promise's"}, {"plain", "the global"}}) {
    const Coroutine &Each = named(Document, Name);
    EXPECT_TRUE(has(graph(),
                    Each.Name + " at a.cpp:" + std::to_string(Each.Where.Line) +
                        ": " + std::to_string(Each.Layout->Size) +
                        " bytes from " + Operator + " operator new"));
  }
}

} // namespace
} // namespace awaitlens::test
