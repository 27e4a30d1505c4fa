// Which coroutine awaits which, across units.
#ifndef AWAITLENS_MODEL_AWAITGRAPH_H
#define AWAITLENS_MODEL_AWAITGRAPH_H

#include "Model/Variable.h"

namespace awaitlens {

/// An index into Result::Coroutines.
using CoroutineId = unsigned;

struct GraphEdge {
  CoroutineId Caller = 0;
  /// Absent when no analysed unit defines the callee.
  std::optional<CoroutineId> Callee;
  std::string CalleeName;
  Location Where;
  /// False when the caller only starts it.
  bool Awaited = true;
  bool Elided = false;

  bool operator==(const GraphEdge &) const = default;
  static void fields(auto &Self, auto &&Visit) {
    Visit("caller", Self.Caller);
    Visit("callee", Self.Callee);
    Visit("callee_name", Self.CalleeName);
    Visit("location", Self.Where);
    Visit("awaited", Self.Awaited);
    Visit("elided", Self.Elided);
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
