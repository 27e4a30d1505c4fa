// Where a suspended frame keeps the variables of the source.
#include "Inspect/Stages.h"

using namespace llvm;

namespace awaitlens::inspect {
namespace {

bool isLive(const State &At, VariableId Id) {
  return any_of(At.Live,
                [&](const LiveVariable &Each) { return Each.Id == Id; });
}

/// Absent unless it is whole and in one place. The optimiser may cut it in
/// pieces, or keep several versions of it.
std::optional<uint64_t> offsetOf(const Coroutine &Coro, const Variable &Var,
                                 ArrayRef<StateId> States) {
  auto Own = make_filter_range(Coro.Layout->Slots, [&](const Slot &Each) {
    return is_contained(Each.Occupants, Var.Id);
  });
  if (std::distance(Own.begin(), Own.end()) != 1 ||
      Own.begin()->Size < Var.Size)
    return std::nullopt;
  const Slot &Place = *Own.begin();
  for (StateId Id : States)
    if (!isLive(Coro.States[Id], Var.Id))
      return std::nullopt;
  return Place.Offset;
}

} // namespace

std::vector<FrameVariable> variablesAt(const Coroutine &Coro,
                                       ArrayRef<StateId> States) {
  std::vector<FrameVariable> Listed;
  for (const Variable &Var : Coro.Variables) {
    if (!is_contained(
            {VariableKind::This, VariableKind::Parameter, VariableKind::Local},
            Var.Kind))
      continue;
    bool IsLive = any_of(
        States, [&](StateId Id) { return isLive(Coro.States[Id], Var.Id); });
    if (!IsLive && none_of(States, [&](StateId Id) {
          return is_contained(Coro.States[Id].Dead, Var.Id);
        }))
      continue;
    FrameVariable Made{Var.Name, Var.Type, Var.Where.Line, Var.Size};
    if (IsLive) {
      Made.Offset = offsetOf(Coro, Var, States);
      Made.Status =
          Made.Offset ? Availability::Stored : Availability::OptimisedOut;
    }
    Listed.push_back(std::move(Made));
  }
  return Listed;
}

} // namespace awaitlens::inspect
