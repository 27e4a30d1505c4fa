// Something that a coroutine may have to keep across a suspension.
#ifndef AWAITLENS_MODEL_VARIABLE_H
#define AWAITLENS_MODEL_VARIABLE_H

#include "Model/Location.h"
#include "Model/Names.h"
#include <array>
#include <cstdint>
#include <vector>

namespace awaitlens {

/// An index into Coroutine::Variables.
using VariableId = unsigned;
/// An index into Coroutine::States.
using StateId = unsigned;
/// An index into Frame::Slots.
using SlotId = unsigned;
/// An index into Result::Coroutines.
using CoroutineId = unsigned;

enum class VariableKind {
  Parameter,
  Local,
  This,
  Temporary,
  Awaiter,
  Implicit,
  Inlined,
  Spill
};
constexpr auto spellings(VariableKind) {
  return std::array{"parameter", "local",    "this",    "temporary",
                    "awaiter",   "implicit", "inlined", "spill"};
}

/// Both ends are included.
struct LineRange {
  unsigned First = 0;
  unsigned Last = 0;

  auto operator<=>(const LineRange &) const = default;
  static void fields(auto &Self, auto &&Visit) {
    Visit("first", Self.First);
    Visit("last", Self.Last);
  }
};

struct Variable {
  VariableId Id = 0;
  /// A temporary is named by its expression.
  std::string Name;
  VariableKind Kind = VariableKind::Local;
  std::string Type;
  /// Of the storage: a reference has the size of a pointer.
  uint64_t Size = 0;
  uint64_t Align = 1;
  /// The declared name, or the start of a temporary's expression.
  Location Where;
  /// Where its scope or its full expression ends.
  std::optional<Location> End;
  /// The places that read it, in source order.
  std::vector<Location> Uses;
  bool HoldsPointer = false;
  bool HasDestructor = false;
  /// A temporary that initialises a by-value parameter of a callee.
  bool IsArgument = false;
  /// For an awaiter, or a temporary of an awaited expression: that await.
  std::optional<StateId> OperandOf;
  /// For an inlined variable: the function that declares it.
  std::optional<std::string> Callee;
  /// The lines of the coroutine's file on which its value is needed.
  std::vector<LineRange> LiveLines;
  /// Its share of the frame: 0 when it needs no slot.
  uint64_t StoredBytes = 0;

  bool operator==(const Variable &) const = default;
  static void fields(auto &Self, auto &&Visit) {
    Visit("id", Self.Id);
    Visit("name", Self.Name);
    Visit("kind", Self.Kind);
    Visit("type", Self.Type);
    Visit("size", Self.Size);
    Visit("align", Self.Align);
    Visit("location", Self.Where);
    Visit("end", Self.End);
    Visit("uses", Self.Uses);
    Visit("holds_pointer", Self.HoldsPointer);
    Visit("has_destructor", Self.HasDestructor);
    Visit("is_argument", Self.IsArgument);
    Visit("operand_of", Self.OperandOf);
    Visit("callee", Self.Callee);
    Visit("live_lines", Self.LiveLines);
    Visit("stored_bytes", Self.StoredBytes);
  }
};

} // namespace awaitlens

#endif
