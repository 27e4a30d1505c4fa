// The order in which a function's events are walked.
#ifndef AWAITLENS_FLOW_ORDER_H
#define AWAITLENS_FLOW_ORDER_H

#include "Flow/Function.h"

namespace awaitlens::flow {

/// A straight run of events.
struct Block {
  EventId First = 0;
  /// For the head of a loop: the position after the loop's last block.
  size_t LoopEnd = 0;
  /// A loop is entered here, so each of its rounds needs what came from
  /// outside.
  bool IsEntry = false;
};

/// The reachable blocks. Each comes before its successors, unless it leads back
/// to the head of a loop, and a loop's blocks stand together.
std::vector<Block> orderBlocks(const Function &Body);

/// Whether some path, without exceptions, passes both events.
bool shareAPath(const Function &Body, EventId Left, EventId Right);

} // namespace awaitlens::flow

#endif
