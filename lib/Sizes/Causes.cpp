// The floor is what the fullest state needs. So its bytes go to the slots that
// this state needs, and whatever else a slot has is waste.
#include "Sizes/Causes.h"

#include "Sizes/FrameParts.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"
#include <cassert>
#include <map>

namespace awaitlens {
namespace {

bool isNeeded(SlotRole Role) { return Role < SlotRole::Kept; }

bool isFixed(const Slot &Place) {
  return Place.Occupants.empty() && Place.Kind != SlotKind::Padding &&
         Place.Kind != SlotKind::ElidedFrame;
}

class CauseFinder {
public:
  explicit CauseFinder(Coroutine &Subject)
      : Subject(Subject), Layout(*Subject.Layout), Slots(Layout.Slots),
        InFullest(Slots.size()), Histories(Slots.size()) {
    uint64_t Most = 0;
    for (auto [Id, Waiting] : llvm::enumerate(Subject.States)) {
      uint64_t Bytes = 0;
      for (const Holding &Held : Waiting.Holds) {
        Bytes += isNeeded(Held.Role) || isRegister(Held) ? Held.Bytes : 0;
        Histories[Held.Place].emplace_back(Id, &Held);
      }
      if (!Fullest || Bytes > Most)
        std::tie(Fullest, Most) = std::pair(Id, Bytes);
    }
    if (Fullest)
      for (const Holding &Held : Subject.States[*Fullest].Holds)
        InFullest[Held.Place] = &Held;
  }

  void run() {
    handOutFloor();
    collectCauses();
    findLargest();
  }

private:
  /// A value that the optimiser stores only where it is needed.
  bool isRegister(const Holding &Held) const {
    constexpr uint64_t WidestScalar = 16;
    return Held.Role == SlotRole::Kept && Held.Bytes <= WidestScalar;
  }

  void handOutFloor() {
    uint64_t Left = Layout.Floor;
    auto Excuse = [&](auto BytesOf) {
      std::vector<std::pair<uint64_t, Slot *>> Claims;
      for (auto [Place, Held] : llvm::zip_equal(Slots, InFullest))
        Claims.emplace_back(BytesOf(Place, Held), &Place);
      // What the floor does not cover then falls on the small ones.
      std::ranges::stable_sort(Claims, std::greater(),
                               [](const auto &Each) { return Each.first; });
      for (auto [Claimed, Place] : Claims) {
        uint64_t Bytes = std::min({Claimed, Place->Waste, Left});
        Place->Waste -= Bytes;
        Left -= Bytes;
      }
    };
    for (Slot &Place : Slots)
      Place.Waste = Place.Size;
    Excuse([](const Slot &Place, const Holding *) {
      return isFixed(Place) ? Place.Size : 0;
    });
    Excuse([](const Slot &, const Holding *Held) {
      return Held && isNeeded(Held->Role) ? Held->Bytes : 0;
    });
    Excuse([&](const Slot &, const Holding *Held) {
      return Held && isRegister(*Held) ? Held->Bytes : 0;
    });
    // The floor is rounded up, as a frame is.
    Excuse([](const Slot &Place, const Holding *) {
      return Place.Kind == SlotKind::Padding ? Place.Size : 0;
    });
    Excuse([](const Slot &Place, const Holding *) { return Place.Size; });
  }

  /// The occupant that makes the slot as large as it is.
  std::optional<VariableId> culpritOf(const Slot &Place) const {
    if (Place.Kind != SlotKind::Data || Place.Occupants.empty())
      return std::nullopt;
    return *std::ranges::max_element(Place.Occupants, {}, [&](VariableId Id) {
      return std::min(Subject.Variables[Id].Size, Place.Size);
    });
  }

  StoreCause causeOf(SlotId Id, std::optional<VariableId> Culprit) const {
    const Slot &Place = Slots[Id];
    if (!Culprit)
      return Place.Kind == SlotKind::Padding       ? StoreCause::Padding
             : Place.Kind == SlotKind::ElidedFrame ? StoreCause::EmbeddedFrame
                                                   : StoreCause::KeptByCompiler;
    auto Has = [&](StoreCause Cause) {
      return llvm::any_of(Place.Reasons, [&](const StoreReason &Each) {
        return Each.Occupant == Culprit && Each.Cause == Cause;
      });
    };
    const Holding *Held = InFullest[Id];
    bool IsThere = Held && Held->Occupant == Culprit;
    // It is needed, so these bytes are a second copy.
    if (IsThere && isNeeded(Held->Role))
      return StoreCause::KeptByCompiler;
    // These keep a slot apart wherever the variable's scope ends.
    for (StoreCause Each :
         {StoreCause::ArgumentTemporary, StoreCause::ByValueParameter,
          StoreCause::InlinedFromCallee, StoreCause::KeptByLoop})
      if (Has(Each))
        return Each;
    bool IsNeededElsewhere = llvm::any_of(Histories[Id], [&](const auto &Each) {
      return Each.second->Occupant == Culprit && isNeeded(Each.second->Role);
    });
    if (!IsNeededElsewhere && Has(StoreCause::AwaitedTemporary))
      return StoreCause::AwaitedTemporary;
    if (Has(StoreCause::DeadInScope) && (IsThere || !IsNeededElsewhere))
      return StoreCause::DeadInScope;
    if (Has(StoreCause::NoLifetimeMarkers))
      return StoreCause::NoLifetimeMarkers;
    return IsNeededElsewhere && !IsThere ? StoreCause::NotShared
                                         : StoreCause::KeptByCompiler;
  }

  /// One that holds it in the wanted way, and of those the fullest, or else one
  /// in the body.
  std::optional<StateId> tellingState(SlotId Id,
                                      std::optional<VariableId> Occupant,
                                      bool AsNeeded) const {
    std::optional<StateId> Best;
    std::array<bool, 3> BestMerit{};
    for (auto [Waiting, Held] : Histories[Id]) {
      std::array Merit{isNeeded(Held->Role) == AsNeeded,
                       Waiting > 0 && Waiting + 1 < Subject.States.size(),
                       Waiting == Fullest};
      if (Held->Occupant == Occupant && (!Best || Merit > BestMerit))
        std::tie(Best, BestMerit) = std::pair(Waiting, Merit);
    }
    return Best;
  }

  void collectCauses() {
    // A variable's slots are one share, and each other slot is its own.
    std::map<StoreCause, llvm::MapVector<std::pair<int, unsigned>, Share>>
        ByCause;
    for (SlotId Id = 0; Id < Slots.size(); ++Id) {
      if (!Slots[Id].Waste)
        continue;
      std::optional<VariableId> Culprit = culpritOf(Slots[Id]);
      Share First{Id, Culprit, 0, tellingState(Id, Culprit, false)};
      ByCause[causeOf(Id, Culprit)]
          .try_emplace({Culprit.has_value(), Culprit.value_or(Id)}, First)
          .first->second.Bytes += Slots[Id].Waste;
    }
    Layout.Causes.clear();
    for (const auto &[Cause, Shares] : ByCause) {
      WasteCause &Total = Layout.Causes.emplace_back(WasteCause{Cause});
      llvm::append_range(Total.Shares, llvm::make_second_range(Shares));
      std::ranges::stable_sort(Total.Shares, std::greater(), &Share::Bytes);
      for (const Share &Each : Total.Shares) {
        assert(Each.Bytes > 0 && "only a slot with waste has a share");
        Total.Bytes += Each.Bytes;
        if (Each.Occupant)
          Total.Variables.push_back(*Each.Occupant);
      }
    }
    std::ranges::stable_sort(Layout.Causes, std::greater(), &WasteCause::Bytes);
  }

  void findLargest() {
    std::vector<FramePart> Parts = partsOf(Subject);
    for (Variable &Each : Subject.Variables)
      Each.StoredBytes = 0;
    for (const FramePart &Each : Parts)
      if (Each.Id)
        Subject.Variables[*Each.Id].StoredBytes = Each.Bytes;
    Layout.Largest.reset();
    if (Parts.empty())
      return;
    const FramePart &First = Parts.front();
    Layout.Largest = {First.Place, First.Id, First.Bytes,
                      tellingState(First.Place, First.Id, true)};
  }

  Coroutine &Subject;
  Frame &Layout;
  std::vector<Slot> &Slots;
  std::optional<StateId> Fullest;
  /// For each slot: what it holds in that state or null, and in all states.
  std::vector<const Holding *> InFullest;
  std::vector<std::vector<std::pair<StateId, const Holding *>>> Histories;
};

} // namespace

void findCauses(Coroutine &Subject) { CauseFinder(Subject).run(); }

} // namespace awaitlens
