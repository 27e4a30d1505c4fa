// Where a suspended frame keeps the variables of the source.
#include "Inspect/Stages.h"
#include "Layout/Reasons.h"

using namespace llvm;

namespace awaitlens::inspect {
namespace {

/// Absent unless it is whole and in one place. The optimiser may cut it in
/// pieces, or keep several versions of it.
std::optional<uint64_t> offsetOf(const Coroutine &Coro, const Variable &Var,
                                 ArrayRef<StateId> States) {
  auto Own = make_filter_range(Coro.Layout->Slots, [&](const Slot &Each) {
    return is_contained(Each.Occupants, Var.Id);
  });
  if (Own.empty() || Own.begin()->Size < Var.Size ||
      (std::next(Own.begin()) != Own.end() && Var.Kind != VariableKind::This))
    return std::nullopt;
  const Slot &Place = *Own.begin();
  for (StateId Id : States)
    if (!isLiveAt(Coro.States[Id], Var.Id))
      return std::nullopt;
  return Place.Offset;
}

/// Clang keeps a register's value, and may redo `x += 5` after each resumption
/// rather than store the sum.
bool mayLag(const Coroutine &Coro, const Variable &Var) {
  StringRef Type = Var.Type;
  bool IsConstant = Var.Kind == VariableKind::This || Type.ends_with("&") ||
                    Type.ends_with("const") ||
                    (Type.starts_with("const ") && !Type.contains('*'));
  bool IsInMemory = Var.Size > 2 * WordSize || Var.HasDestructor;
  return Coro.Layout->Source == FrameSource::Clang && !IsConstant &&
         !IsInMemory;
}

} // namespace

std::vector<FrameVariable> variablesAt(const CoroutineCode &Code,
                                       ArrayRef<StateId> States) {
  const Coroutine &Coro = *Code.Analysed;
  std::vector<FrameVariable> Listed;
  for (const Variable &Var : Coro.Variables) {
    if (!is_contained(
            {VariableKind::This, VariableKind::Parameter, VariableKind::Local},
            Var.Kind))
      continue;
    bool IsLive = any_of(
        States, [&](StateId Id) { return isLiveAt(Coro.States[Id], Var.Id); });
    if (!IsLive && none_of(States, [&](StateId Id) {
          return is_contained(Coro.States[Id].Dead, Var.Id);
        }))
      continue;
    FrameVariable Made{Var.Name, Var.Type, Var.Where.Line, Var.Size};
    if (IsLive) {
      Made.Offset = offsetOf(Coro, Var, States);
      Made.Status = !Made.Offset ? Availability::OptimisedOut
                    : Code.IsOptimised && mayLag(Coro, Var)
                        ? Availability::MayLag
                        : Availability::Stored;
    }
    Listed.push_back(std::move(Made));
  }
  return Listed;
}

} // namespace awaitlens::inspect
