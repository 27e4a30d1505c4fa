#include "Layout/ExplainFrame.h"

#include "Layout/Reasons.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

namespace awaitlens {
namespace {

Slot padding(uint64_t From, uint64_t To, std::string Text) {
  Slot Gap{From, To - From, SlotKind::Padding};
  Gap.Reasons.push_back({std::nullopt, StoreCause::Padding, std::move(Text)});
  return Gap;
}

std::string gapText(const Coroutine &Owner, const Slot &Next) {
  if (Next.Occupants.empty())
    return "aligns the next slot";
  const Variable &Aligned = Owner.Variables[Next.Occupants.front()];
  if (Aligned.Size != Next.Size)
    return "aligns " + Aligned.Name;
  return "aligns " + Aligned.Name + " to " + std::to_string(Aligned.Align) +
         " bytes";
}

void addPadding(const Coroutine &Owner, Frame &Layout) {
  uint64_t End = 0;
  for (Slot &Each : std::exchange(Layout.Slots, {})) {
    if (Each.Offset > End)
      Layout.Slots.push_back(padding(End, Each.Offset, gapText(Owner, Each)));
    End = Each.Offset + Each.Size;
    Layout.Slots.push_back(std::move(Each));
  }
  if (Layout.Size > End)
    Layout.Slots.push_back(
        padding(End, Layout.Size, "rounds the frame up to its alignment"));
}

/// Where nothing is shared: points out a variable that could have been.
void addMissedSharing(const Coroutine &Owner,
                      const std::vector<Presence> &InScope, Frame &Layout) {
  std::vector<std::pair<Slot *, std::vector<StateId>>> Scoped;
  for (Slot &Each : Layout.Slots)
    if (Each.Occupants.size() == 1)
      if (auto States = InScope[Each.Occupants.front()].states();
          !States.empty())
        Scoped.emplace_back(&Each, std::move(States));
  llvm::stable_sort(Scoped, [](const auto &Left, const auto &Right) {
    return Left.first->Size > Right.first->Size;
  });
  for (auto &[Own, States] : Scoped) {
    auto Partner = llvm::find_if(Scoped, [&](const auto &Other) {
      return Other.second.back() < States.front() ||
             States.back() < Other.second.front();
    });
    if (Partner == Scoped.end())
      continue;
    Own->Reasons.push_back(
        {Own->Occupants.front(), StoreCause::NotShared,
         "could share a slot with " +
             Owner.Variables[Partner->first->Occupants.front()].Name +
             (Layout.Source == FrameSource::Gcc
                  ? ", but GCC shares none"
                  : ", but none is shared without optimisation"),
         States});
  }
}

/// For each state, the stored bytes that it needs.
std::vector<uint64_t> neededBytes(const Coroutine &Owner,
                                  const std::vector<Presence> &InScope,
                                  const Placement &Placed) {
  std::vector<uint64_t> Needed(Owner.States.size()), PutOff(Needed.size());
  std::map<VariableId, uint64_t> Stored;
  for (const Slot &Each : Placed.Layout.Slots)
    for (VariableId Occupant : Each.Occupants)
      Stored[Occupant] += Each.Size;
  for (auto [Waiting, Bytes] : Placed.EmbeddedBytes)
    Needed[Waiting] += Bytes;
  for (auto [Id, Bytes] : Stored) {
    auto Treated = Placed.Treatments.find(Id);
    std::vector<StateId> Live;
    // The optimiser keeps a register only where it is needed.
    if (Treated != Placed.Treatments.end() && !Treated->second.InMemory)
      Live = Treated->second.Across;
    else
      llvm::append_range(Live, llvm::make_first_range(InScope[Id].Live));
    for (StateId Each : Live)
      (llvm::binary_search(InScope[Id].Dead, Each) ? PutOff : Needed)[Each] +=
          std::min(Bytes, Owner.Variables[Id].Size);
  }
  // When the optimiser puts a computation off, it stores the dead operands
  // instead of the live result. Only the result is needed.
  for (auto [Id, Suspended] : llvm::enumerate(Owner.States)) {
    uint64_t Results = 0;
    for (const LiveVariable &Live : Suspended.Live)
      if (!Stored.contains(Live.Id))
        Results += Owner.Variables[Live.Id].Size;
    Needed[Id] += std::min(PutOff[Id], Results);
  }
  return Needed;
}

uint64_t floorOf(const Frame &Layout, const std::vector<uint64_t> &Needed) {
  uint64_t Bytes = Needed.empty() ? 0 : *llvm::max_element(Needed);
  for (const Slot &Each : Layout.Slots)
    if (Each.Kind != SlotKind::ElidedFrame && Each.Occupants.empty())
      Bytes += Each.Size;
  return std::min(Layout.Size, llvm::alignTo(Bytes, Layout.Slots[0].Size));
}

std::optional<StateId> heaviestState(const Coroutine &Owner) {
  std::optional<StateId> Heaviest;
  for (StateId Id = 0; Id < Owner.States.size(); ++Id)
    if (!Owner.States[Id].NeverSuspends &&
        (!Heaviest ||
         Owner.States[Id].LiveBytes > Owner.States[*Heaviest].LiveBytes))
      Heaviest = Id;
  return Heaviest;
}

} // namespace

Frame explainFrame(const Coroutine &Owner, Placement Placed) {
  std::vector<Presence> InScope = findPresence(Owner);
  Frame &Layout = Placed.Layout;
  for (Slot &Each : Layout.Slots)
    for (VariableId Occupant : Each.Occupants)
      llvm::append_range(
          Each.Reasons, reasonsFor(Occupant, Owner, InScope[Occupant], Placed));
  if (!Placed.SharesSlots)
    addMissedSharing(Owner, InScope, Layout);
  Layout.Floor = floorOf(Layout, neededBytes(Owner, InScope, Placed));
  Layout.HeaviestState = heaviestState(Owner);
  addPadding(Owner, Layout);
  return std::move(Layout);
}

} // namespace awaitlens
