#include "Sizes/FrameParts.h"

#include "llvm/ADT/STLExtras.h"
#include <map>

namespace awaitlens {
namespace {

FramePart embeddedFrame(const Coroutine &Caller, const Slot &Embedded) {
  if (const CoroutineCall *Call = embeddedCall(Caller, Embedded))
    return {"frame of " + Call->Name, Embedded.Size, Call->Where};
  return {"embedded frame", Embedded.Size, Caller.Where};
}

/// The optimiser may split a variable over several slots.
void addShare(FramePart &Total, const Variable &Stored, const Slot &Holder) {
  Total.Name = Stored.Name;
  if (Stored.Callee)
    Total.Name += " in " + *Stored.Callee;
  Total.Where = Stored.Where;
  Total.Id = Stored.Id;
  Total.Bytes += Holder.Size;
  if (Stored.Size)
    Total.Bytes = std::min(Total.Bytes, Stored.Size);
  for (const StoreReason &Reason : Holder.Reasons)
    if (!Total.Reason && Reason.Occupant == Stored.Id)
      Total.Reason = &Reason;
}

} // namespace

const CoroutineCall *embeddedCall(const Coroutine &Caller,
                                  const Slot &Embedded) {
  auto Found = llvm::find_if(Caller.Calls, [&](const CoroutineCall &Each) {
    return Each.Symbol == Embedded.Callee;
  });
  return Found == Caller.Calls.end() ? nullptr : &*Found;
}

std::vector<FramePart> partsOf(const Coroutine &Subject) {
  std::vector<FramePart> All;
  if (!Subject.Layout)
    return All;
  std::map<VariableId, FramePart> Variables;
  FramePart Unnamed{"data of unknown origin", 0, Subject.Where};
  for (auto [Index, Each] : llvm::enumerate(Subject.Layout->Slots)) {
    SlotId Place = Index;
    if (Each.Kind == SlotKind::Promise) {
      All.emplace_back(FramePart{"promise", Each.Size, Subject.Where}).Place =
          Place;
    } else if (Each.Kind == SlotKind::ElidedFrame) {
      All.emplace_back(embeddedFrame(Subject, Each)).Place = Place;
    } else if (Each.Kind == SlotKind::Data && Each.Occupants.empty()) {
      Unnamed.Place = Unnamed.Bytes ? Unnamed.Place : Place;
      Unnamed.Bytes += Each.Size;
    }
    for (VariableId Id : Each.Occupants)
      addShare(
          Variables.try_emplace(Id, FramePart{.Place = Place}).first->second,
          Subject.Variables[Id], Each);
  }
  llvm::append_range(All, llvm::make_second_range(Variables));
  if (Unnamed.Bytes)
    All.push_back(Unnamed);
  llvm::stable_sort(All, [](const FramePart &A, const FramePart &B) {
    return A.Bytes > B.Bytes;
  });
  return All;
}

} // namespace awaitlens
