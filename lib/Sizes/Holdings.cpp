#include "Sizes/Holdings.h"

#include "llvm/ADT/STLExtras.h"
#include <map>
#include <set>

namespace awaitlens {
namespace {

using RoleByState = std::map<StateId, SlotRole>;

SlotRole roleOf(LiveReason Reason) {
  return Reason == LiveReason::Used       ? SlotRole::Used
         : Reason == LiveReason::Borrowed ? SlotRole::Borrowed
                                          : SlotRole::Destructor;
}

/// For each variable. The source's word overrides the compiler's.
std::vector<RoleByState> findRoles(const Coroutine &Subject) {
  std::vector<RoleByState> Roles(Subject.Variables.size());
  for (const Slot &Place : Subject.Layout->Slots)
    for (const StoreReason &Reason : Place.Reasons)
      if (Reason.Occupant)
        for (StateId Id : Reason.States)
          Roles[*Reason.Occupant][Id] = SlotRole::Kept;
  for (auto [Id, Waiting] : llvm::enumerate(Subject.States)) {
    for (VariableId Dead : Waiting.Dead)
      Roles[Dead][Id] = SlotRole::Dead;
    for (const LiveVariable &Live : Waiting.Live)
      Roles[Live.Id][Id] = roleOf(Live.Reason);
  }
  return Roles;
}

/// The slots come in order, so a rival for this one is the state's last.
void offer(State &Waiting, const Holding &Offered) {
  if (Waiting.NeverSuspends)
    return;
  if (Waiting.Holds.empty() || Waiting.Holds.back().Place != Offered.Place)
    return Waiting.Holds.push_back(Offered);
  Holding &Rival = Waiting.Holds.back();
  if (std::tie(Offered.Role, Rival.Bytes) < std::tie(Rival.Role, Offered.Bytes))
    Rival = Offered;
}

void markBorrowed(State &Waiting) {
  std::set<VariableId> Targets;
  for (const SelfBorrow &Each : Waiting.Borrows)
    Targets.insert(Each.Target);
  for (LiveVariable &Live : Waiting.Live)
    Live.Borrowed |=
        Live.Reason == LiveReason::Borrowed || Targets.contains(Live.Id);
}

} // namespace

void findHoldings(Coroutine &Subject) {
  for (State &Waiting : Subject.States) {
    markBorrowed(Waiting);
    Waiting.Holds.clear();
  }
  if (!Subject.Layout)
    return;
  std::vector<RoleByState> Roles = findRoles(Subject);
  for (auto [Index, Place] : llvm::enumerate(Subject.Layout->Slots)) {
    SlotId Id = Index;
    for (VariableId Occupant : Place.Occupants) {
      uint64_t Own = Subject.Variables[Occupant].Size;
      uint64_t Bytes = Own ? std::min(Own, Place.Size) : Place.Size;
      for (auto [Waiting, Role] : Roles[Occupant])
        offer(Subject.States[Waiting], {Id, Occupant, Role, Bytes});
    }
    for (const StoreReason &Reason : Place.Reasons)
      if (Reason.Cause == StoreCause::EmbeddedFrame)
        for (StateId Waiting : Reason.States)
          offer(Subject.States[Waiting],
                {Id, std::nullopt, SlotRole::Embedded, Place.Size});
  }
}

} // namespace awaitlens
