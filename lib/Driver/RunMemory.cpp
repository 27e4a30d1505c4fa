#include "Driver/RunMemory.h"

#include "Driver/Keys.h"
#include "llvm/ADT/StringExtras.h"

namespace awaitlens {

const RunMemory::Entry *RunMemory::find(const PlannedUnit &Unit) const {
  auto Found = Entries.find(resultKey(Unit));
  return Found == Entries.end() ? nullptr : &Found->second;
}

void RunMemory::keep(const PlannedUnit &Unit, Entry Kept) {
  std::string Key = resultKey(Unit);
  if (Share)
    Share(llvm::join_items(' ', Key, Kept.Edits, Kept.Record.encode()));
  Entries[Key] = std::move(Kept);
}

void RunMemory::adopt(llvm::StringRef Shared) {
  auto [Key, Rest] = Shared.split(' ');
  auto [Edits, Encoded] = Rest.split(' ');
  if (std::optional<UnitRecord> Record = UnitRecord::decode(Encoded))
    Entries[Key.str()] = {std::move(*Record), Edits.str()};
}

} // namespace awaitlens
