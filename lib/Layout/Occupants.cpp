#include "Layout/Occupants.h"

#include "Layout/MatchCells.h"
#include "Layout/Reasons.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

namespace awaitlens {
namespace {

/// The source at a position, or failing that its line.
std::optional<Phrase> phraseAt(const FunctionSyntax *Source, Point Where) {
  if (!Source || !Where)
    return std::nullopt;
  if (auto Found = Source->Phrases.find(Where); Found != Source->Phrases.end())
    return Found->second();
  // The optimiser drops the column when it merges code from one line.
  auto OnLine = Source->Phrases.lower_bound({Where.Line, 0});
  if (OnLine == Source->Phrases.end() || OnLine->first.Line != Where.Line)
    return std::nullopt;
  Location Line = OnLine->second().Where;
  return Phrase{"line " + std::to_string(Line.Line), Line};
}

std::string spillName(const StoredValue &Stored, const std::string &Source) {
  return (Stored.Link == Relation::ComputedFor ? "value for " : "value from ") +
         Source;
}

} // namespace

OccupantNamer::OccupantNamer(Coroutine &Owner, const ObservedUnit &Seen,
                             const SyntaxLookup &SourceOf)
    : Owner(Owner), Seen(Seen), SourceOf(SourceOf) {}

const Cell &OccupantNamer::cell(CellId Id) const {
  return Seen.Functions[Id.Function].Cells[Id.Index];
}

bool OccupantNamer::isOwn(CellId Id) const {
  return Seen.Functions[Id.Function].Symbol == Owner.Symbol;
}

const SourceObject *OccupantNamer::objectIn(CellId Id) {
  auto [Entry, New] = Matches.try_emplace(Id.Function);
  if (New) {
    const FunctionCells &Function = Seen.Functions[Id.Function];
    if (const FunctionSyntax *Source = SourceOf(Function.Symbol))
      Entry->second = matchCells(Function.Cells, *Source);
    Entry->second.resize(Function.Cells.size());
  }
  return Entry->second[Id.Index];
}

VariableId OccupantNamer::append(Variable Added) {
  Added.Id = Owner.Variables.size();
  return Owner.Variables.emplace_back(std::move(Added)).Id;
}

std::optional<Variable> OccupantNamer::describeCell(CellId Id,
                                                    const StoredValue &Stored) {
  const FunctionSyntax *Source = SourceOf(Seen.Functions[Id.Function].Symbol);
  if (!Source)
    return std::nullopt;
  const Cell &Storage = cell(Id);
  Variable Described{.Kind = VariableKind::Spill,
                     .Type = Stored.Type,
                     .Size = Storage.Size,
                     .Align = Storage.Align,
                     .Where = Source->Where,
                     .HoldsPointer = Stored.HoldsPointer};
  if (const SourceObject *Object = objectIn(Id)) {
    Described = Object->Describe();
  } else if (std::optional<std::string_view> Purpose = purposeOf(Storage)) {
    Described.Name = *Purpose;
  } else if (auto Near = phraseAt(Source, Storage.Uses.empty()
                                              ? Storage.LifetimeStart
                                              : Storage.Uses.front())) {
    Described.Name = "value from " + Near->Text;
    Described.Where = Near->Where;
  } else {
    return std::nullopt;
  }
  if (!isOwn(Id)) {
    Described.Kind = VariableKind::Inlined;
    Described.Callee = Source->Name;
  }
  return Described;
}

std::optional<VariableId> OccupantNamer::variableIn(CellId Id,
                                                    const StoredValue &Stored) {
  if (const SourceObject *Object = objectIn(Id);
      Object && Object->Known && isOwn(Id))
    return Object->Known;
  if (auto Found = Appended.find(Id); Found != Appended.end())
    return Found->second;
  std::optional<Variable> Described = describeCell(Id, Stored);
  if (!Described)
    return std::nullopt;
  return Appended[Id] = append(std::move(*Described));
}

/// One register often stands for several cells: a parameter, its copy, and the
/// field of an awaiter that it was stored in. The highest rank names it.
unsigned OccupantNamer::rank(CellId Id, const std::vector<StateId> &Across) {
  const SourceObject *Object = objectIn(Id);
  if (!Object)
    return purposeOf(cell(Id)) ? 1 : 0;
  if (!isOwn(Id))
    return 2;
  bool Needed = Object->Known && llvm::any_of(Across, [&](StateId Each) {
                  return isLiveAt(Owner.States[Each], *Object->Known);
                });
  return 3 + (Object->Name.empty() ? 0 : 1) + (Needed ? 2 : 0);
}

CellId OccupantNamer::bestCell(const StoredValue &Stored,
                               const std::vector<StateId> &Across) {
  return *llvm::max_element(Stored.Cells, [&](CellId Left, CellId Right) {
    return rank(Left, Across) < rank(Right, Across);
  });
}

std::optional<Phrase>
OccupantNamer::sourceOf(const StoredValue &Stored,
                        const std::vector<StateId> &Across) {
  if (!Stored.Cells.empty())
    if (auto Related = describeCell(bestCell(Stored, Across), Stored))
      return Phrase{Related->Name, Related->Where};
  return phraseAt(SourceOf(Owner.Symbol), Stored.Where);
}

/// The optimiser may store a scalar in another width than it has in a register,
/// and so lose its tag. It is still the variable that the value initialises.
std::optional<VariableId>
OccupantNamer::initialisedBy(const Phrase &Source, uint64_t Size,
                             const std::vector<StateId> &Across) const {
  for (const Variable &Each : Owner.Variables)
    if (Source.Initialises == Each.Where && Each.Size == Size &&
        Each.Kind == VariableKind::Local && !Each.HasDestructor &&
        llvm::any_of(Across, [&](StateId Id) {
          return isLiveAt(Owner.States[Id], Each.Id);
        }))
      return Each.Id;
  return std::nullopt;
}

std::vector<Occupant> OccupantNamer::name(const StoredValue &Stored,
                                          uint64_t Size,
                                          const std::vector<StateId> &Across) {
  std::vector<Occupant> Named;
  if (Stored.Link == Relation::Is && !Stored.Cells.empty()) {
    // The optimiser merges an object with its copy; then it is both.
    std::vector<CellId> Cells =
        Stored.InMemory ? Stored.Cells : std::vector{bestCell(Stored, Across)};
    for (CellId Each : Cells)
      if (std::optional<VariableId> Id = variableIn(Each, Stored))
        Named.push_back({*Id, cell(Each).HasLifetimeMarkers});
  }
  if (!Named.empty())
    return Named;
  std::optional<Phrase> Source = sourceOf(Stored, Across);
  if (!Source)
    return {};
  if (std::optional<VariableId> Id = initialisedBy(*Source, Size, Across))
    return {{*Id}};
  Variable Spill{.Name = spillName(Stored, Source->Text),
                 .Kind = VariableKind::Spill,
                 .Type = Stored.Type,
                 .Size = Size,
                 .Align = llvm::MinAlign(Size, 16),
                 .Where = Source->Where,
                 .HoldsPointer = Stored.HoldsPointer};
  if (Stored.Function)
    if (const auto *Callee = SourceOf(Seen.Functions[*Stored.Function].Symbol))
      Spill.Callee = Callee->Name;
  return {{append(std::move(Spill))}};
}

} // namespace awaitlens
