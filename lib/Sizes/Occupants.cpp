#include "Sizes/Occupants.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <map>

namespace awaitlens {
namespace {

Occupant embeddedFrame(const Coroutine &Caller, const Slot &Embedded) {
  for (const CoroutineCall &Call : Caller.Calls)
    if (Call.Symbol == Embedded.Callee)
      return {"frame of " + Call.Name, Embedded.Size, Call.Where};
  return {"embedded frame", Embedded.Size, Caller.Where};
}

/// The optimiser may split a variable over several slots.
void addShare(Occupant &Total, const Variable &Stored, const Slot &Holder) {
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

std::vector<Occupant> occupantsOf(const Coroutine &Subject) {
  std::vector<Occupant> All;
  if (!Subject.Layout)
    return All;
  std::map<VariableId, Occupant> Variables;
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
  llvm::stable_sort(All, [](const Occupant &A, const Occupant &B) {
    return A.Bytes > B.Bytes;
  });
  return All;
}

std::string groupDigits(uint64_t Number) {
  return llvm::formatv("{0:N}", Number);
}

std::string countBytes(uint64_t Bytes) {
  return groupDigits(Bytes) + (Bytes == 1 ? " byte" : " bytes");
}

} // namespace awaitlens
