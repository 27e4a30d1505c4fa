// What the optimiser was seen to do, as plain values that outlive the IR.
#ifndef AWAITLENS_LAYOUT_OBSERVED_H
#define AWAITLENS_LAYOUT_OBSERVED_H

#include "Model/Call.h"
#include "Model/Frame.h"
#include <map>

namespace awaitlens {

/// A position as line tables give it: after #line, and outside macros.
struct Point {
  unsigned Line = 0;
  unsigned Column = 0;

  explicit operator bool() const { return Line != 0; }
  auto operator<=>(const Point &) const = default;
};

/// Storage that Clang emitted for a function, before any optimisation.
struct Cell {
  /// Clang's name for it, such as "x", "x.addr" or "ref.tmp14".
  std::string Name;
  /// Of a class: Clang's name for the type, such as "class.std::vector.3".
  std::string TypeName;
  uint64_t Size = 0;
  uint64_t Align = 1;
  /// It receives one of the function's arguments.
  bool Incoming = false;
  bool HasLifetimeMarkers = false;
  Point LifetimeStart;
  /// The first few, in the order of the code.
  std::vector<Point> Uses;
};

struct FunctionCells {
  std::string Symbol;
  /// The incoming ones in the order of the arguments, then the others in the
  /// order of their creation.
  std::vector<Cell> Cells;
};

/// Indices into ObservedUnit::Functions, and into that function's cells.
struct CellId {
  unsigned Function = 0;
  unsigned Index = 0;

  auto operator<=>(const CellId &) const = default;
};

struct ObservedSuspension {
  Point Where;
  bool Final = false;
  /// What the frame's index holds there.
  std::optional<uint64_t> ResumeIndex;
};

/// How a stored value relates to the source that is named for it.
enum class Relation { Is, ComputedFrom, ComputedFor };

/// One thing that the compiler put in a field of a frame.
struct StoredValue {
  /// The cells that it is, or is a part of.
  std::vector<CellId> Cells;
  /// Where the coroutine's own source computes it.
  Point Where;
  Relation Link = Relation::Is;
  /// The inlined function that computes it, if any.
  std::optional<unsigned> Function;
  /// For the frame of another coroutine: an index into ObservedUnit::Elisions.
  std::optional<unsigned> Elision;
  /// An object with an address, as opposed to the value of a register.
  bool InMemory = false;
  /// The IR's type, in words.
  std::string Type;
  bool HoldsPointer = false;
  /// Indices into ObservedFrame::Suspensions. For a register those that it is
  /// live across, for an object those in the loop that creates it.
  std::vector<unsigned> Across;
};

struct ObservedField {
  uint64_t Offset = 0;
  uint64_t Size = 0;
  SlotKind Kind = SlotKind::Data;
  bool HoldsPointer = false;
  std::vector<StoredValue> Values;
};

struct ObservedFrame {
  uint64_t Size = 0;
  uint64_t Align = 1;
  bool Allocated = true;
  /// In offset order, without the padding.
  std::vector<ObservedField> Fields;
  std::vector<ObservedSuspension> Suspensions;
  /// As Frame::Symbol.
  std::optional<std::string> Symbol;
};

struct ObservedCall {
  /// An index into ObservedUnit::Functions.
  unsigned Function = 0;
  /// Without its folder.
  std::string FileName;
  Point Where;
};

/// A call whose frame the compiler placed in the caller.
struct Elision {
  std::string Callee;
  /// The call, and then the calls through which it was inlined.
  std::vector<ObservedCall> Sites;
};

/// An inlined call whose frame the compiler left on the heap.
struct Refusal {
  Elision Wanted;
  Obstacle Cause = Obstacle::DestroyNotSeen;
};

struct ObservedUnit {
  std::vector<FunctionCells> Functions;
  /// By the coroutine's symbol.
  std::map<std::string, ObservedFrame, std::less<>> Frames;
  std::vector<Elision> Elisions;
  /// In order. A call is tried again wherever its caller is inlined.
  std::vector<Refusal> Refusals;
};

} // namespace awaitlens

#endif
