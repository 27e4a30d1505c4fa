// Which coroutine awaits which, across units.
#ifndef AWAITLENS_MODEL_AWAITGRAPH_H
#define AWAITLENS_MODEL_AWAITGRAPH_H

#include "Model/Call.h"

namespace awaitlens {

struct GraphEdge {
  CoroutineId Caller = 0;
  /// The heaviest, where there are several. Absent when none is known.
  std::optional<CoroutineId> Callee;
  std::string CalleeName;
  Location Where;
  /// False when the caller only starts it.
  bool Awaited = true;
  bool Elided = false;
  CallKind Kind = CallKind::Direct;
  /// The number of coroutines that it may start.
  unsigned Targets = 0;
  /// As in the call.
  std::vector<Obstacle> Obstacles;

  bool operator==(const GraphEdge &) const = default;
  static void fields(auto &Self, auto &&Visit) {
    Visit("caller", Self.Caller);
    Visit("callee", Self.Callee);
    Visit("callee_name", Self.CalleeName);
    Visit("location", Self.Where);
    Visit("awaited", Self.Awaited);
    Visit("elided", Self.Elided);
    Visit("kind", Self.Kind);
    Visit("targets", Self.Targets);
    Visit("allocates_because", Self.Obstacles);
  }
};

/// A coroutine that is started without being awaited, and what that costs.
struct EntryPoint {
  std::string Caller;
  /// The name of the started coroutine.
  std::string Callee;
  Location Where;
  /// The heaviest chain of awaits, beginning with the started coroutine.
  /// Empty when no analysed unit defines it.
  std::vector<CoroutineId> Chain;
  uint64_t PeakBytes = 0;
  unsigned Allocations = 0;
  /// An unknown callee is reachable.
  bool LowerBound = false;
  /// A recursive cycle is reachable.
  bool Unbounded = false;
  /// A frame on the chain is an estimate.
  bool Estimated = false;
  /// The positions in Chain of the frames that are part of their callers'.
  std::vector<unsigned> Elided;
  /// Those of the frames that are the heaviest of a call's several targets.
  std::vector<unsigned> Chosen;

  bool operator==(const EntryPoint &) const = default;
  static void fields(auto &Self, auto &&Visit) {
    Visit("caller", Self.Caller);
    Visit("callee_name", Self.Callee);
    Visit("location", Self.Where);
    Visit("chain", Self.Chain);
    Visit("peak_bytes", Self.PeakBytes);
    Visit("allocations", Self.Allocations);
    Visit("lower_bound", Self.LowerBound);
    Visit("unbounded", Self.Unbounded);
    Visit("estimated", Self.Estimated);
    Visit("elided", Self.Elided);
    Visit("chosen", Self.Chosen);
  }
};

struct AwaitGraph {
  std::vector<GraphEdge> Edges;
  std::vector<EntryPoint> Entries;
  std::vector<std::vector<CoroutineId>> Cycles;

  bool operator==(const AwaitGraph &) const = default;
  static void fields(auto &Self, auto &&Visit) {
    Visit("edges", Self.Edges);
    Visit("entries", Self.Entries);
    Visit("cycles", Self.Cycles);
  }
};

} // namespace awaitlens

#endif
