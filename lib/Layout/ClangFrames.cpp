#include "Layout/ClangFrames.h"

#include "Layout/Allocations.h"
#include "Layout/ExplainFrame.h"
#include "Layout/Occupants.h"
#include "llvm/ADT/STLExtras.h"

namespace awaitlens {
namespace {

Point pointOf(const Location &Where) { return {Where.Line, Where.Column}; }

template <typename Value> void sortUnique(std::vector<Value> &Values) {
  llvm::sort(Values);
  Values.erase(llvm::unique(Values), Values.end());
}

/// For each suspension in the IR its state, or those of its macro.
std::vector<std::vector<StateId>> matchStates(const Coroutine &Owner,
                                              const ObservedFrame &Observed,
                                              const FunctionSyntax &Source) {
  std::map<Point, std::vector<StateId>> Written;
  for (StateId Id = 1; Id + 1 < Owner.States.size(); ++Id)
    Written[pointOf(Owner.States[Id].Where)].push_back(Id);
  std::vector<std::vector<StateId>> Matched;
  for (const ObservedSuspension &Each : Observed.Suspensions) {
    std::vector<StateId> States;
    auto Place = Source.AwaitPlaces.find(Each.Where);
    if (Each.Final)
      States.push_back(Owner.States.size() - 1);
    else if (Place != Source.AwaitPlaces.end() &&
             Written.contains(Place->second))
      States = Written[Place->second];
    else if (Matched.empty())
      States.push_back(0);
    Matched.push_back(std::move(States));
  }
  return Matched;
}

/// For each elision, the call of Owner's that it applies to, or null.
std::vector<const CoroutineCall *> markElidedCalls(Coroutine &Owner,
                                                   const ObservedUnit &Seen) {
  std::vector<CoroutineCall *> Calls;
  llvm::append_range(Calls, llvm::make_pointer_range(Owner.Calls));
  std::vector<const CoroutineCall *> Marked(Seen.Elisions.size());
  for (auto [Done, Mark] : llvm::zip(Seen.Elisions, Marked))
    for (const ObservedCall &Site : Done.Sites)
      if (Seen.Functions[Site.Function].Symbol == Owner.Symbol)
        if (CoroutineCall *Call = callAt(Calls, Done.Callee, Site)) {
          Call->Elided = true;
          Mark = Call;
        }
  return Marked;
}

class Placer {
public:
  Placer(Coroutine &Owner, const ObservedFrame &Observed,
         const ObservedUnit &Seen, const SyntaxLookup &SourceOf)
      : Owner(Owner), Observed(Observed), Seen(Seen), SourceOf(SourceOf),
        Namer(Owner, Seen, SourceOf),
        States(matchStates(Owner, Observed, *SourceOf(Owner.Symbol))),
        ElidedCalls(markElidedCalls(Owner, Seen)) {}

  Placement run(bool Optimised) {
    Placed.SharesSlots = Optimised;
    Placed.Layout = {FrameSource::Clang, Observed.Size, Observed.Align,
                     Observed.Allocated};
    Placed.Layout.Symbol = Observed.Symbol;
    for (auto [Each, Matched] : llvm::zip_equal(Observed.Suspensions, States))
      for (StateId Id : Matched)
        if (Each.ResumeIndex)
          Owner.States[Id].ResumeIndices.push_back(*Each.ResumeIndex);
    for (const ObservedField &Field : Observed.Fields) {
      Slot Filled{Field.Offset, Field.Size, Field.Kind, {}, Field.HoldsPointer};
      for (const StoredValue &Stored : Field.Values)
        if (Stored.Elision)
          embed(*Stored.Elision, Filled);
        else
          occupy(Stored, Filled);
      Placed.Layout.Slots.push_back(std::move(Filled));
    }
    return std::move(Placed);
  }

private:
  uint64_t frameSize(const std::string &Symbol, uint64_t Unknown) const {
    auto Found = Seen.Frames.find(Symbol);
    return Found == Seen.Frames.end() ? Unknown : Found->second.Size;
  }

  void embed(unsigned Index, Slot &Filled) {
    const std::string &Callee = Seen.Elisions[Index].Callee;
    const FunctionSyntax *Source = SourceOf(Callee);
    std::vector<StateId> Waiting;
    if (const CoroutineCall *Call = ElidedCalls[Index]; Call && Call->AwaitedAt)
      Waiting.push_back(*Call->AwaitedAt);
    else
      for (StateId Id = 1; Id + 1 < Owner.States.size(); ++Id)
        Waiting.push_back(Id);
    uint64_t Size = frameSize(Callee, Filled.Size);
    for (StateId Id : Waiting)
      Placed.EmbeddedBytes[Id] += Size;
    if (!Filled.Callee || frameSize(*Filled.Callee, Filled.Size) < Size)
      Filled.Callee = Callee;
    Filled.Kind = SlotKind::ElidedFrame;
    Filled.HoldsPointer = true;
    Filled.Reasons.push_back({std::nullopt, StoreCause::EmbeddedFrame,
                              "the frame of " +
                                  (Source ? Source->Name : Callee) +
                                  ", which then needs no allocation",
                              Waiting});
  }

  void occupy(const StoredValue &Stored, Slot &Filled) {
    std::vector<StateId> Across;
    for (unsigned Each : Stored.Across)
      llvm::append_range(Across, States[Each]);
    sortUnique(Across);
    Filled.HoldsPointer |= Stored.HoldsPointer;
    for (Occupant Each : Namer.name(Stored, Filled.Size, Across)) {
      if (!llvm::is_contained(Filled.Occupants, Each.Id))
        Filled.Occupants.push_back(Each.Id);
      const Variable &Named = Owner.Variables[Each.Id];
      Filled.HoldsPointer |= Named.HoldsPointer && Named.Size <= Filled.Size;
      auto [Entry, New] = Placed.Treatments.try_emplace(
          Each.Id, Treatment{Stored.InMemory, Each.HasLifetimeMarkers});
      Treatment &Treated = Entry->second;
      // Of a variable that was cut in pieces, those in memory say the most.
      if (Stored.InMemory && !Treated.InMemory)
        Treated = {true, Each.HasLifetimeMarkers};
      if (Stored.InMemory == Treated.InMemory)
        llvm::append_range(Treated.Across, Across);
      sortUnique(Treated.Across);
    }
  }

  Coroutine &Owner;
  const ObservedFrame &Observed;
  const ObservedUnit &Seen;
  const SyntaxLookup &SourceOf;
  OccupantNamer Namer;
  std::vector<std::vector<StateId>> States;
  std::vector<const CoroutineCall *> ElidedCalls;
  Placement Placed;
};

} // namespace

bool attachClangFrame(Coroutine &Owner, const ObservedUnit &Seen,
                      const SyntaxLookup &SourceOf, bool Optimised) {
  auto Found = Seen.Frames.find(Owner.Symbol);
  if (Found == Seen.Frames.end())
    return false;
  Placement Placed =
      Placer(Owner, Found->second, Seen, SourceOf).run(Optimised);
  Owner.Layout = explainFrame(Owner, std::move(Placed));
  return true;
}

} // namespace awaitlens
