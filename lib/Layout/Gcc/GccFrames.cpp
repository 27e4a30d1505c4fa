#include "Layout/Gcc/GccFrames.h"

#include "Layout/ExplainFrame.h"
#include "Layout/Gcc/MatchFields.h"
#include "Layout/Reasons.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace awaitlens {
namespace {

SlotKind kindOf(const DwarfField &Field) {
  return StringSwitch<SlotKind>(Field.Name)
      .Case("_Coro_resume_fn", SlotKind::ResumeFn)
      .Case("_Coro_destroy_fn", SlotKind::DestroyFn)
      .Case("_Coro_promise", SlotKind::Promise)
      .Case("_Coro_resume_index", SlotKind::Index)
      .Default(SlotKind::Data);
}

class Placer {
public:
  explicit Placer(Coroutine &Owner)
      : Owner(Owner), InScope(findPresence(Owner)) {}

  Placement run(const DwarfFrame &Described, const FunctionSyntax &Source) {
    Placed.SharesSlots = false;
    Frame &Layout = Placed.Layout;
    Layout = {FrameSource::Gcc, Described.Size,
              std::max({Described.Align, Described.Fields.front().Size,
                        Owner.PromiseAlign})};
    std::vector<FieldOrigin> Origins = matchFields(Described.Fields, Source);
    for (auto [Field, Origin] : zip(Described.Fields, Origins)) {
      if (Field.Size == 0)
        continue;
      Slot Filled{
          Field.Offset, Field.Size, kindOf(Field), {}, Field.HoldsPointer};
      if (Filled.Kind == SlotKind::Data)
        if (std::optional<VariableId> Id = occupant(Field, Origin)) {
          Filled.Occupants = {*Id};
          Layout.Align = std::max(Layout.Align, Owner.Variables[*Id].Align);
        }
      Layout.Slots.push_back(std::move(Filled));
    }
    return std::move(Placed);
  }

private:
  VariableId append(Variable Added) {
    Added.Id = Owner.Variables.size();
    return Owner.Variables.emplace_back(std::move(Added)).Id;
  }

  Variable describe(const SourceObject &Object) const {
    return Object.Known ? Owner.Variables[*Object.Known] : Object.Describe();
  }

  /// Stands for whichever of several temporaries the field holds.
  VariableId oneOf(const std::vector<const SourceObject *> &Objects) {
    std::vector<std::string> Names;
    Treatment AsNeeded{.InMemory = false};
    for (const SourceObject *Each : Objects) {
      if (std::string Name = describe(*Each).Name; !is_contained(Names, Name))
        Names.push_back(std::move(Name));
      if (Each->Known && AsNeeded.Across.empty())
        append_range(AsNeeded.Across,
                     make_first_range(InScope[*Each->Known].Live));
    }
    Variable Either = describe(*Objects.front());
    Either.Name = join(Names, " or ");
    VariableId Id = append(std::move(Either));
    Placed.Treatments[Id] = std::move(AsNeeded);
    return Id;
  }

  std::optional<VariableId> occupant(const DwarfField &Field,
                                     const FieldOrigin &Origin) {
    if (Origin.Objects.size() > 1)
      return oneOf(Origin.Objects);
    if (!Origin.Objects.empty()) {
      const SourceObject &Object = *Origin.Objects.front();
      return Object.Known ? *Object.Known : append(Object.Describe());
    }
    Variable Added{.Name = std::string(Origin.Purpose),
                   .Kind = VariableKind::Spill,
                   .Type = Field.Type,
                   .Size = Field.Size,
                   .Where = Owner.Where,
                   .HoldsPointer = Field.HoldsPointer};
    if (Origin.Await) {
      Variable Awaited = Origin.Await->Describe();
      Added.Name =
          (Origin.IsAwaiter ? "awaiter of " : "value around ") + Awaited.Name;
      Added.Where = Awaited.Where;
    }
    if (Added.Name.empty())
      return std::nullopt;
    return append(std::move(Added));
  }

  Coroutine &Owner;
  std::vector<Presence> InScope;
  Placement Placed;
};

/// The last keyword before the await's operand that has no await yet.
std::optional<StateId> takeState(const Coroutine &Owner,
                                 const AwaitSyntax &Await,
                                 std::vector<bool> &Taken) {
  Location Operand = Await.Describe().Where;
  std::optional<StateId> Best;
  for (StateId Id = 1; Id + 1 < Owner.States.size(); ++Id)
    if (const Location &Keyword = Owner.States[Id].Where;
        !Taken[Id] && Keyword.File == Operand.File && Keyword <= Operand &&
        (!Best || Owner.States[*Best].Where < Keyword))
      Best = Id;
  if (Best)
    Taken[*Best] = true;
  return Best;
}

/// GCC numbers the awaits 2, 4, 6... statement by statement. Their order within
/// one statement is its own, so each of those gets all of their numbers.
void numberStates(Coroutine &Owner, ArrayRef<AwaitSyntax> Awaits) {
  if (Awaits.size() < 2)
    return;
  Owner.States.front().ResumeIndices = {2};
  Owner.States.back().ResumeIndices = {2 * Awaits.size()};
  std::map<unsigned, std::vector<uint64_t>> ByStatement;
  for (size_t Rank = 1; Rank + 1 < Awaits.size(); ++Rank)
    ByStatement[Awaits[Rank].Statement].push_back(2 * (Rank + 1));
  std::vector<bool> Taken(Owner.States.size());
  for (const AwaitSyntax &Each : Awaits.drop_front().drop_back())
    if (std::optional<StateId> Id = takeState(Owner, Each, Taken))
      Owner.States[*Id].ResumeIndices = ByStatement[Each.Statement];
}

} // namespace

void attachGccFrame(Coroutine &Owner, const DwarfFrame &Described,
                    const SyntaxLookup &SourceOf) {
  if (Described.Fields.empty())
    return;
  if (const FunctionSyntax *Source = SourceOf(Owner.Symbol)) {
    Placement Placed = Placer(Owner).run(Described, *Source);
    Owner.Layout = explainFrame(Owner, std::move(Placed));
    if (Described.Symbol != Owner.Symbol)
      Owner.Layout->Symbol = Described.Symbol;
    numberStates(Owner, Source->Awaits);
  }
}

} // namespace awaitlens
