// Gives the values in a frame the names that they have in the source.
#ifndef AWAITLENS_LAYOUT_OCCUPANTS_H
#define AWAITLENS_LAYOUT_OCCUPANTS_H

#include "Layout/FunctionSyntax.h"
#include "Model/Coroutine.h"

namespace awaitlens {

struct Occupant {
  VariableId Id = 0;
  bool HasLifetimeMarkers = true;
};

class OccupantNamer {
public:
  OccupantNamer(Coroutine &Owner, const ObservedUnit &Seen,
                const SyntaxLookup &SourceOf);

  /// Appends to the coroutine's variables where none of them fits. Empty if
  /// the origin is unknown. A register is live at the states in Across.
  std::vector<Occupant> name(const StoredValue &Stored, uint64_t Size,
                             const std::vector<StateId> &Across);

private:
  std::optional<VariableId>
  initialisedBy(const Phrase &Source, uint64_t Size,
                const std::vector<StateId> &Across) const;
  const Cell &cell(CellId Id) const;
  bool isOwn(CellId Id) const;
  const SourceObject *objectIn(CellId Id);
  std::optional<Variable> describeCell(CellId Id, const StoredValue &Stored);
  std::optional<VariableId> variableIn(CellId Id, const StoredValue &Stored);
  unsigned rank(CellId Id, const std::vector<StateId> &Across);
  CellId bestCell(const StoredValue &Stored,
                  const std::vector<StateId> &Across);
  std::optional<Phrase> sourceOf(const StoredValue &Stored,
                                 const std::vector<StateId> &Across);
  VariableId append(Variable Added);

  Coroutine &Owner;
  const ObservedUnit &Seen;
  const SyntaxLookup &SourceOf;
  /// By function: what each of its cells holds.
  std::map<unsigned, std::vector<const SourceObject *>> Matches;
  std::map<CellId, VariableId> Appended;
};

} // namespace awaitlens

#endif
