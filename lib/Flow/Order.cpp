#include "Flow/Order.h"
#include "Flow/Budget.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include <deque>

namespace awaitlens::flow {
namespace {

struct BlockNode {
  Block Made;
  llvm::SmallVector<BlockNode *, 2> Successors;
  unsigned Predecessors = 0;
};

} // namespace
} // namespace awaitlens::flow

// NOLINTBEGIN(readability-identifier-naming): LLVM asks for these names.
template <> struct llvm::GraphTraits<awaitlens::flow::BlockNode *> {
  using NodeRef = awaitlens::flow::BlockNode *;
  using ChildIteratorType = NodeRef *;
  static NodeRef getEntryNode(NodeRef Entry) { return Entry; }
  static auto child_begin(NodeRef From) { return From->Successors.begin(); }
  static auto child_end(NodeRef From) { return From->Successors.end(); }
};
// NOLINTEND(readability-identifier-naming)

namespace awaitlens::flow {

static std::vector<bool> findLeaders(const Function &Body) {
  std::vector<bool> IsLeader(Body.Events.size()), IsReached(Body.Events.size());
  for (const Event &Each : Body.Events) {
    for (EventId Next : Each.Next) {
      IsLeader[Next] =
          IsLeader[Next] || IsReached[Next] || Each.Next.size() > 1;
      IsReached[Next] = true;
    }
    IsLeader[Each.Unwind] = true;
  }
  IsLeader[0] = true;
  return IsLeader;
}

/// Leaves only the edges within the loop, but for those back to its head.
static void isolate(llvm::ArrayRef<BlockNode *> Loop, const BlockNode *Head) {
  llvm::DenseMap<const BlockNode *, unsigned> FromInside;
  for (const BlockNode *Each : Loop)
    FromInside[Each] = 0;
  for (BlockNode *Each : Loop)
    llvm::erase_if(Each->Successors, [&](const BlockNode *Next) {
      auto Found = FromInside.find(Next);
      if (Found == FromInside.end() || Next == Head)
        return true;
      ++Found->second;
      return false;
    });
  for (BlockNode *Each : Loop)
    Each->Made.IsEntry |= FromInside[Each] < Each->Predecessors;
}

static void append(BlockNode *Entry, std::vector<Block> &Order) {
  std::vector<std::pair<std::vector<BlockNode *>, bool>> Groups;
  for (auto Each = llvm::scc_begin(Entry); !Each.isAtEnd(); ++Each)
    Groups.emplace_back(*Each, Each.hasCycle());
  for (const auto &[Members, IsLoop] : llvm::reverse(Groups)) {
    // The walk came into the group through its last member.
    BlockNode *Head = Members.back();
    if (!IsLoop) {
      Order.push_back(Head->Made);
      continue;
    }
    isolate(Members, Head);
    size_t Position = Order.size();
    append(Head, Order);
    Order[Position].LoopEnd = Order.size();
  }
}

std::vector<Block> orderBlocks(const Function &Body) {
  std::vector<bool> IsLeader = findLeaders(Body);
  std::deque<BlockNode> Nodes;
  llvm::DenseMap<EventId, BlockNode *> ByLeader;
  auto NodeOf = [&](EventId Leader) {
    BlockNode *&Found = ByLeader[Leader];
    if (!Found)
      Found = &Nodes.emplace_back(Block{Leader});
    ++Found->Predecessors;
    return Found;
  };
  NodeOf(0);
  for (size_t Done = 0; Done < Nodes.size(); ++Done) {
    BlockNode &From = Nodes[Done];
    for (EventId At = From.Made.First;; At = Body.Events[At].Next[0]) {
      const Event &Each = Body.Events[At];
      if (Each.Unwind)
        From.Successors.push_back(NodeOf(Each.Unwind));
      if (Each.Next.size() == 1 && !IsLeader[Each.Next[0]])
        continue;
      for (EventId Next : llvm::reverse(Each.Next))
        From.Successors.push_back(NodeOf(Next));
      break;
    }
  }
  std::vector<Block> Order;
  append(&Nodes.front(), Order);
  return Order;
}

static bool leadsTo(const Function &Body, EventId From, EventId To) {
  llvm::SetVector<EventId> Reached;
  Reached.insert(From);
  for (size_t Next = 0; Next < Reached.size() && !Reached.contains(To); ++Next)
    Reached.insert_range(Body.Events[Reached[Next]].Next);
  StepsTaken += Reached.size();
  return Reached.contains(To);
}

bool shareAPath(const Function &Body, EventId Left, EventId Right) {
  return leadsTo(Body, Left, Right) || leadsTo(Body, Right, Left);
}

} // namespace awaitlens::flow
