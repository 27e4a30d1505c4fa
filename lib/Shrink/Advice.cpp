#include "Shrink/Advice.h"

#include "Sizes/FrameParts.h"
#include "llvm/ADT/STLExtras.h"
#include <set>

namespace awaitlens {
namespace {

/// Less is not worth a change of interface.
constexpr uint64_t WorthAdvice = 64;
/// Less is not worth an allocation.
constexpr uint64_t WorthTheHeap = 512;

std::optional<std::string> adviseOnVariable(const Variable &Stored,
                                            const FramePart &Held) {
  std::string Name = "'" + Held.Name + "'";
  if (Stored.Kind == VariableKind::Parameter)
    return "the by-value parameter " + Name +
           " is copied into the frame; pass a unique_ptr, or a reference to "
           "something that outlives the coroutine";
  if (Stored.Kind == VariableKind::Temporary && Stored.OperandOf)
    return "the temporary " + Name +
           " is kept until its await ends; await something that refers to "
           "storage outside the frame";
  if (Stored.Kind == VariableKind::Inlined)
    return Name + " came with an inlined call; mark that function "
                  "[[gnu::noinline]]";
  if (Stored.Kind != VariableKind::Local || !Held.Reason)
    return std::nullopt;
  switch (Held.Reason->Cause) {
  case StoreCause::NeededLater:
  case StoreCause::Borrowed:
    if (Held.Bytes < WorthTheHeap)
      return std::nullopt;
    return Name + " is needed across a suspension; keep it on the heap, in a "
                  "pool, or in an object that outlives the coroutine";
  case StoreCause::DestructorPending:
    return Name + " is kept only for its destructor; end its scope before the "
                  "suspension, if nothing relies on it";
  default:
    return Name + " is stored though its value is not needed, and no " +
           "mechanical edit frees it; use it in a function of its own";
  }
}

Advice adviseOnArguments(const std::vector<FramePart> &Arguments,
                         uint64_t Bytes) {
  return {Arguments.front().Where,
          "each by-value argument of an awaited call, such as '" +
              Arguments.front().Name +
              "', keeps a slot of its own; let await_transform, or the callee, "
              "take a reference",
          Bytes};
}

} // namespace

std::vector<Advice> adviseOn(const Coroutine &Original,
                             const Coroutine &Edited) {
  std::multiset<std::string> Remaining;
  for (const FramePart &Each : partsOf(Edited))
    Remaining.insert(Each.Name);
  std::vector<Advice> All;
  std::vector<FramePart> Arguments;
  uint64_t ArgumentBytes = 0;
  for (const FramePart &Each : partsOf(Original)) {
    auto Twin = Remaining.find(Each.Name);
    if (!Each.Id || Twin == Remaining.end())
      continue;
    Remaining.erase(Twin);
    const Variable &Stored = Original.Variables[*Each.Id];
    if (Stored.IsArgument && Stored.OperandOf) {
      Arguments.push_back(Each);
      ArgumentBytes += Each.Bytes;
    } else if (Each.Bytes >= WorthAdvice) {
      if (std::optional<std::string> Text = adviseOnVariable(Stored, Each))
        All.push_back({Each.Where, *Text, Each.Bytes});
    }
  }
  if (ArgumentBytes >= WorthAdvice)
    All.push_back(adviseOnArguments(Arguments, ArgumentBytes));
  llvm::stable_sort(All, [](const Advice &A, const Advice &B) {
    return A.BytesAtStake > B.BytesAtStake;
  });
  return All;
}

} // namespace awaitlens
