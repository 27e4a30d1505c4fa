// A coroutine as a state machine: one state for each suspension.
#ifndef AWAITLENS_MODEL_STATE_H
#define AWAITLENS_MODEL_STATE_H

#include "Model/Variable.h"

namespace awaitlens {

enum class StateKind { Initial, Await, Yield, Final };
constexpr auto spellings(StateKind) {
  return std::array{"initial", "await", "yield", "final"};
}

enum class LiveReason { Used, Borrowed, Destructor };
constexpr auto spellings(LiveReason) {
  return std::array{"used", "borrowed", "destructor"};
}

struct LiveVariable {
  VariableId Id = 0;
  LiveReason Reason = LiveReason::Used;
  /// The next read, the borrower's next use, or where the destructor runs.
  std::optional<Location> NeededAt;
  /// For a borrowed variable: something live that reaches it.
  std::optional<VariableId> Borrower;
  /// Something points to it, whatever the main reason is.
  bool Borrowed = false;

  bool operator==(const LiveVariable &) const = default;
  static void fields(auto &Self, auto &&Visit) {
    Visit("variable", Self.Id);
    Visit("reason", Self.Reason);
    Visit("needed_at", Self.NeededAt);
    Visit("borrower", Self.Borrower);
    Visit("borrowed", Self.Borrowed);
  }
};

/// A pointer from one part of the frame to another.
struct SelfBorrow {
  VariableId Borrower = 0;
  VariableId Target = 0;
  /// Where the address was taken.
  Location Where;

  bool operator==(const SelfBorrow &) const = default;
  static void fields(auto &Self, auto &&Visit) {
    Visit("borrower", Self.Borrower);
    Visit("target", Self.Target);
    Visit("location", Self.Where);
  }
};

/// Of several occupants of a slot, the one with the earliest role is in it.
enum class SlotRole { Used, Borrowed, Destructor, Embedded, Kept, Dead };
constexpr auto spellings(SlotRole) {
  return std::array{"used",     "borrowed", "destructor",
                    "embedded", "kept",     "dead"};
}

/// The one thing that is in a slot while a state waits.
struct Holding {
  SlotId Place = 0;
  /// Absent for an embedded frame.
  std::optional<VariableId> Occupant;
  SlotRole Role = SlotRole::Used;
  uint64_t Bytes = 0;

  bool operator==(const Holding &) const = default;
  static void fields(auto &Self, auto &&Visit) {
    Visit("slot", Self.Place);
    Visit("variable", Self.Occupant);
    Visit("role", Self.Role);
    Visit("bytes", Self.Bytes);
  }
};

struct State {
  StateKind Kind = StateKind::Await;
  /// The keyword; for the initial and final states, the body's braces.
  Location Where;
  /// The operand as written.
  std::string Awaited;
  /// After await_transform and operator co_await.
  std::string AwaiterType;
  bool NeverSuspends = false;
  std::vector<LiveVariable> Live;
  /// In scope, but not needed.
  std::vector<VariableId> Dead;
  std::vector<SelfBorrow> Borrows;
  /// The sum of the live variables' sizes.
  uint64_t LiveBytes = 0;
  /// In the order of the slots. One that is empty here is left out.
  std::vector<Holding> Holds;
  /// What the frame's index holds while it waits here. An optimiser may copy
  /// a suspension, or remove it.
  std::vector<uint64_t> ResumeIndices;

  bool operator==(const State &) const = default;
  static void fields(auto &Self, auto &&Visit) {
    Visit("kind", Self.Kind);
    Visit("location", Self.Where);
    Visit("awaited", Self.Awaited);
    Visit("awaiter_type", Self.AwaiterType);
    Visit("never_suspends", Self.NeverSuspends);
    Visit("live", Self.Live);
    Visit("dead", Self.Dead);
    Visit("borrows", Self.Borrows);
    Visit("live_bytes", Self.LiveBytes);
    Visit("holds", Self.Holds);
    Visit("resume_indices", Self.ResumeIndices);
  }
};

enum class EdgeKind { Resume, Exception, Destroy };
constexpr auto spellings(EdgeKind) {
  return std::array{"resume", "exception", "destroy"};
}

/// A way from one suspension to the next, with no other in between.
struct Edge {
  StateId From = 0;
  /// Absent when the frame ends: on a destroy edge, and after a final state
  /// that never suspends.
  std::optional<StateId> To;
  EdgeKind Kind = EdgeKind::Resume;
  /// For an exception: the `catch` on the way. Absent when the exception goes
  /// to unhandled_exception.
  std::optional<Location> Handler;

  auto operator<=>(const Edge &) const = default;
  static void fields(auto &Self, auto &&Visit) {
    Visit("from", Self.From);
    Visit("to", Self.To);
    Visit("kind", Self.Kind);
    Visit("handler", Self.Handler);
  }
};

} // namespace awaitlens

#endif
