// The memory layout of a coroutine's frame.
#ifndef AWAITLENS_MODEL_FRAME_H
#define AWAITLENS_MODEL_FRAME_H

#include "Model/Variable.h"

namespace awaitlens {

enum class FrameSource { Clang, Gcc, Estimate };
constexpr auto spellings(FrameSource) {
  return std::array{"clang", "gcc", "estimate"};
}

enum class SlotKind {
  ResumeFn,
  DestroyFn,
  Promise,
  Index,
  Data,
  Padding,
  ElidedFrame
};
constexpr auto spellings(SlotKind) {
  return std::array{"resume_fn", "destroy_fn", "promise",     "index",
                    "data",      "padding",    "elided_frame"};
}

enum class StoreCause {
  NeededLater,
  Borrowed,
  DestructorPending,
  DeadInScope,
  AwaitedTemporary,
  ByValueParameter,
  ArgumentTemporary,
  InlinedFromCallee,
  NoLifetimeMarkers,
  NotShared,
  KeptByLoop,
  KeptByCompiler,
  EmbeddedFrame,
  Padding
};
constexpr auto spellings(StoreCause) {
  return std::array{"needed_later",        "borrowed",
                    "destructor_pending",  "dead_in_scope",
                    "awaited_temporary",   "by_value_parameter",
                    "argument_temporary",  "inlined_from_callee",
                    "no_lifetime_markers", "not_shared",
                    "kept_by_loop",        "kept_by_compiler",
                    "embedded_frame",      "padding"};
}

/// Why a slot, or one of its occupants, is in the frame.
struct StoreReason {
  /// Absent for padding and for an embedded frame.
  std::optional<VariableId> Occupant;
  StoreCause Cause = StoreCause::NeededLater;
  /// The reason in words, such as "borrowed by view".
  std::string Text;
  /// The suspensions across which this reason holds.
  std::vector<StateId> States;
  std::optional<Location> NeededAt;
  std::optional<VariableId> Borrower;

  bool operator==(const StoreReason &) const = default;
  static void fields(auto &Self, auto &&Visit) {
    Visit("variable", Self.Occupant);
    Visit("cause", Self.Cause);
    Visit("text", Self.Text);
    Visit("states", Self.States);
    Visit("needed_at", Self.NeededAt);
    Visit("borrower", Self.Borrower);
  }
};

struct Slot {
  uint64_t Offset = 0;
  uint64_t Size = 0;
  SlotKind Kind = SlotKind::Data;
  /// Empty when the origin is unknown.
  std::vector<VariableId> Occupants;
  bool HoldsPointer = false;
  /// An occupant may have several; its main one comes first.
  std::vector<StoreReason> Reasons;
  /// For an elided frame: the symbol of the coroutine embedded here.
  std::optional<std::string> Callee;
  /// Its bytes that lie above the frame's floor.
  uint64_t Waste = 0;

  bool operator==(const Slot &) const = default;
  static void fields(auto &Self, auto &&Visit) {
    Visit("offset", Self.Offset);
    Visit("size", Self.Size);
    Visit("kind", Self.Kind);
    Visit("occupants", Self.Occupants);
    Visit("holds_pointer", Self.HoldsPointer);
    Visit("reasons", Self.Reasons);
    Visit("callee", Self.Callee);
    Visit("waste", Self.Waste);
  }
};

/// Bytes of a frame that one variable, or one slot without any, answers for.
struct Share {
  /// The first, when a variable has several.
  SlotId Place = 0;
  std::optional<VariableId> Occupant;
  uint64_t Bytes = 0;
  /// The state that shows it best.
  std::optional<StateId> SeenIn;

  bool operator==(const Share &) const = default;
  static void fields(auto &Self, auto &&Visit) {
    Visit("slot", Self.Place);
    Visit("variable", Self.Occupant);
    Visit("bytes", Self.Bytes);
    Visit("state", Self.SeenIn);
  }
};

/// The part of a frame's waste that has one cause.
struct WasteCause {
  StoreCause Cause = StoreCause::Padding;
  uint64_t Bytes = 0;
  /// Those of Shares.
  std::vector<VariableId> Variables;
  /// Largest first. They add up to Bytes.
  std::vector<Share> Shares;

  bool operator==(const WasteCause &) const = default;
  static void fields(auto &Self, auto &&Visit) {
    Visit("cause", Self.Cause);
    Visit("bytes", Self.Bytes);
    Visit("variables", Self.Variables);
    Visit("shares", Self.Shares);
  }
};

struct Frame {
  FrameSource Source = FrameSource::Estimate;
  /// What operator new receives.
  uint64_t Size = 0;
  uint64_t Align = 1;
  /// False when every suspension was optimised away.
  bool Allocated = true;
  /// In offset order, without gaps.
  std::vector<Slot> Slots;
  /// The size if only what is live were stored and the states overlapped.
  uint64_t Floor = 0;
  /// The suspension that keeps the most live bytes.
  std::optional<StateId> HeaviestState;
  /// Why this is an estimate.
  std::optional<std::string> EstimateReason;
  /// Largest first. They add up to waste().
  std::vector<WasteCause> Causes;
  /// The largest variable, promise or embedded frame.
  std::optional<Share> Largest;
  /// The coroutine's symbol as the frame's compiler spells it, where that is
  /// not Coroutine::Symbol.
  std::optional<std::string> Symbol;

  uint64_t waste() const { return Size > Floor ? Size - Floor : 0; }

  bool operator==(const Frame &) const = default;
  static void fields(auto &Self, auto &&Visit) {
    Visit("source", Self.Source);
    Visit("size", Self.Size);
    Visit("align", Self.Align);
    Visit("allocated", Self.Allocated);
    Visit("slots", Self.Slots);
    Visit("floor", Self.Floor);
    Visit("heaviest_state", Self.HeaviestState);
    Visit("estimate_reason", Self.EstimateReason);
    Visit("causes", Self.Causes);
    Visit("largest", Self.Largest);
    Visit("symbol", Self.Symbol);
  }
};

} // namespace awaitlens

#endif
