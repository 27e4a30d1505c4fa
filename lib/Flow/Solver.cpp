// The walk over the events to a fixed point, within a budget.
#include "Flow/Interpreter.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/STLExtras.h"

namespace awaitlens::flow {
namespace {

/// Twenty million steps take about a tenth of a second.
constexpr uint64_t StepsForAnyFunction = 20'000'000, StepsForEachEvent = 2000;

struct FlowNode {
  llvm::SmallVector<FlowNode *, 2> Successors;
};

} // namespace
} // namespace awaitlens::flow

// NOLINTBEGIN(readability-identifier-naming): LLVM asks for these names.
template <> struct llvm::GraphTraits<awaitlens::flow::FlowNode *> {
  using NodeRef = awaitlens::flow::FlowNode *;
  using ChildIteratorType = NodeRef *;
  static NodeRef getEntryNode(NodeRef Entry) { return Entry; }
  static auto child_begin(NodeRef From) { return From->Successors.begin(); }
  static auto child_end(NodeRef From) { return From->Successors.end(); }
};
// NOLINTEND(readability-identifier-naming)

namespace awaitlens::flow {

/// The reachable events, each before its successors unless a loop leads back.
static std::vector<EventId> inFlowOrder(const Function &Body) {
  std::vector<FlowNode> Nodes(Body.Events.size());
  for (auto [Node, Each] : llvm::zip_equal(Nodes, Body.Events)) {
    if (Each.Unwind)
      Node.Successors.push_back(&Nodes[Each.Unwind]);
    for (EventId Next : llvm::reverse(Each.Next))
      Node.Successors.push_back(&Nodes[Next]);
  }
  std::vector<EventId> Order;
  for (FlowNode *Each : llvm::ReversePostOrderTraversal(Nodes.data()))
    Order.push_back(Each - Nodes.data());
  return Order;
}

std::vector<EventId> Interpreter::findLeaders() {
  size_t Count = Body.Events.size();
  LastUse.resize(Count);
  Rank.resize(Count);
  IsLeader.resize(Count);
  IsLoopHead.resize(Count);
  std::vector<bool> HasPredecessor(Count);
  std::vector<EventId> Order = inFlowOrder(Body);
  for (auto [Position, Id] : llvm::enumerate(Order))
    Rank[Id] = Position;
  for (EventId Id : Order) {
    const Event &Each = Body.Events[Id];
    for (Value Input : Each.Inputs)
      LastUse[Input] = std::max(LastUse[Input], Id);
    for (EventId Next :
         llvm::concat<const EventId>(Each.Next, llvm::ArrayRef(Each.Unwind)))
      if (Rank[Next] <= Rank[Id])
        IsLoopHead[Next] = true;
    for (EventId Next : Each.Next) {
      IsLeader[Next] =
          IsLeader[Next] || HasPredecessor[Next] || Each.Next.size() > 1;
      HasPredecessor[Next] = true;
    }
    IsLeader[Each.Unwind] = true;
  }
  IsLeader[0] = true;
  std::erase_if(Order, [&](EventId Id) { return !IsLeader[Id]; });
  return Order;
}

Analysis Interpreter::run() {
  assert(!Body.Events.empty() && "a function has an entry");
  LastStep =
      StepsTaken + StepsForAnyFunction + StepsForEachEvent * Body.Events.size();
  Values.resize(Body.Events.size());
  std::vector<EventId> Leaders = findLeaders();
  for (const Suspension &Each : Body.Suspensions) {
    if (Each.Kind == StateKind::Yield)
      OwnTask |= Loan::Generator;
    if (Each.Kind == StateKind::Initial &&
        (Each.Never || Body.is(Function::PostsItself)))
      OwnTask |= Loan::Running;
  }
  Entering[0] = {};
  for (bool Again = true; Again && !isOverBudget();) {
    // Only the last round, which sees the fixed point, is kept.
    Result = {.Snapshots = std::vector<Snapshot>(Body.Suspensions.size())};
    Result.Effects.IsCoroutine = Body.is(Function::Coroutine);
    Needs.clear();
    PassedOn.clear();
    Again = false;
    size_t KnownJoins = JoinedElsewhere.size();
    for (EventId Id : Leaders)
      if (!isOverBudget())
        Again |= walkFrom(Id);
    // The heads of loops may hold such a task from before that was known.
    if (JoinedElsewhere.size() > KnownJoins && Entering.size() > 1) {
      Entering = {{0, {}}};
      Again = true;
    }
  }
  if (isOverBudget())
    giveUp();
  else
    Result.Effects.Result.add(Loans(std::move(Needs)));
  return std::move(Result);
}

/// Says whether something new flowed back to an earlier event.
bool Interpreter::walkFrom(EventId Leader) {
  auto Found = Entering.find(Leader);
  assert(Found != Entering.end() && "an earlier event leads to each leader");
  Now = IsLoopHead[Leader] ? Found->second
                           : std::move(Entering.extract(Found).mapped());
  bool Again = false;
  for (At = Leader; !isOverBudget(); At = Body.Events[At].Next[0]) {
    const Event &Current = Body.Events[At];
    if (Current.Unwind && Current.Kind != Op::Suspend)
      Again |= flowTo(Current.Unwind, Now.unwound());
    Values[At] = evaluate(Current);
    if (Current.Unwind && Current.Kind == Op::Suspend)
      Again |= flowTo(Current.Unwind, Now.unwound());
    if (Current.Next.size() == 1 && !IsLeader[Current.Next[0]])
      continue;
    for (const EventId &Next : Current.Next)
      Again |= flowTo(
          Next, &Next == &Current.Next.back() ? std::exchange(Now, {}) : Now);
    break;
  }
  return Again;
}

bool Interpreter::flowTo(EventId Target, Memory State) {
  StepsTaken += State.Holders.size();
  auto Found = Entering.find(Target);
  if (Found != Entering.end())
    return Found->second.merge(State) && Rank[Target] <= Rank[At];
  assert(Rank[Target] > Rank[At] && "the head of a loop keeps its state");
  Entering.emplace(Target, std::move(State));
  return false;
}

/// A caller must assume that it keeps, and returns, all that it is given.
void Interpreter::giveUp() {
  Result.GaveUp = true;
  for (Observation &Each : Result.Observations)
    Each.Subject.Is |= Doubt::OverBudget;
  for (Snapshot &Each : Result.Snapshots)
    Each.Holders.clear();
  Loans Given;
  for (const Event &Each : Body.Events)
    if (Each.Kind == Op::Argument)
      Given.add(Loan{.Target = Place::argument(Each.Subject),
                     .Is = Doubt::OverBudget,
                     .Borrowed = Each.Where});
  bool IsCoroutine = Body.is(Function::Coroutine);
  Result.Effects = {.Result = Given.marked(IsCoroutine ? OwnTask : 0),
                    .Produced = IsCoroutine ? Given : Loans(),
                    .Stores = {{Place::executor(), Given}},
                    .IsCoroutine = IsCoroutine,
                    .GivesWay = IsCoroutine,
                    .Steps = !IsCoroutine,
                    .MayDrain = true};
}

} // namespace awaitlens::flow
