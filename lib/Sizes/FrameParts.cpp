#include "Sizes/FrameParts.h"

#include "llvm/ADT/STLExtras.h"
#include <map>

namespace awaitlens {
namespace {

FramePart embeddedFrame(const Coroutine &Caller, const Slot &Embedded) {
  for (const CoroutineCall &Call : Caller.Calls)
    if (Call.Symbol == Embedded.Callee)
      return {"frame of " + Call.Name, Embedded.Size, Call.Where};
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

std::vector<FramePart> partsOf(const Coroutine &Subject) {
  std::vector<FramePart> All;
  if (!Subject.Layout)
    return All;
  std::map<VariableId, FramePart> Variables;
  uint64_t Unnamed = 0;
  for (const Slot &Each : Subject.Layout->Slots) {
    if (Each.Kind == SlotKind::Promise)
      All.push_back({"promise", Each.Size, Subject.Where});
    else if (Each.Kind == SlotKind::ElidedFrame)
      All.push_back(embeddedFrame(Subject, Each));
    else if (Each.Kind == SlotKind::Data && Each.Occupants.empty())
      Unnamed += Each.Size;
    else if (Each.Kind == SlotKind::Data)
      for (VariableId Id : Each.Occupants)
        if (Id < Subject.Variables.size())
          addShare(Variables[Id], Subject.Variables[Id], Each);
  }
  llvm::append_range(All, llvm::make_second_range(Variables));
  if (Unnamed)
    All.push_back({"data of unknown origin", Unnamed, Subject.Where});
  llvm::stable_sort(All, [](const FramePart &A, const FramePart &B) {
    return A.Bytes > B.Bytes;
  });
  return All;
}

} // namespace awaitlens
