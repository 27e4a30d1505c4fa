#include "Driver/PlainUnits.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include <set>

namespace awaitlens {

std::vector<bool> findNeededUnits(llvm::ArrayRef<UnitOutline> Outlines) {
  llvm::StringMap<std::vector<size_t>> Definers;
  for (auto [Index, Each] : llvm::enumerate(Outlines))
    if (Each.Defines)
      for (const std::string &Name : *Each.Defines)
        Definers[Name].push_back(Index);

  // A function, and the plain unit in which its callees are to be looked up.
  using Visit = std::pair<std::string, size_t>;
  std::vector<Visit> Pending;
  llvm::StringSet<> Wanted;
  auto Want = [&](const std::string &Name) {
    if (Wanted.insert(Name).second)
      for (size_t Index : Definers.lookup(Name))
        Pending.emplace_back(Name, Index);
  };
  std::vector<bool> Needed;
  for (const UnitOutline &Each : Outlines) {
    Needed.push_back(!Each.Defines);
    if (!Each.Defines)
      for (const auto &Callees : llvm::make_second_range(Each.Calls))
        llvm::for_each(Callees, Want);
  }
  for (std::set<Visit> Seen; !Pending.empty();) {
    auto [Name, Index] = std::move(Pending.back());
    Pending.pop_back();
    Needed[Index] = true;
    auto Callees = Outlines[Index].Calls.find(Name);
    if (Callees == Outlines[Index].Calls.end() ||
        !Seen.emplace(Name, Index).second)
      continue;
    for (const std::string &Callee : Callees->second) {
      Want(Callee);
      // A library's template has its body in the unit that uses it.
      Pending.emplace_back(Callee, Index);
    }
  }
  return Needed;
}

void settlePlainUnits(std::vector<Unit> &Units) {
  std::vector<UnitOutline> Outlines;
  Outlines.reserve(Units.size());
  for (Unit &Each : Units)
    Outlines.push_back(std::exchange(Each.Outline, {}).value_or(UnitOutline()));
  for (auto [Each, IsNeeded] :
       llvm::zip_equal(Units, findNeededUnits(Outlines))) {
    if (IsNeeded)
      continue;
    Each.Status = UnitStatus::Ok;
    Each.Error.reset();
    Each.Facts.reset();
    Each.Notes.emplace_back(
        "only preprocessed, since it has no coroutine and none needs its code");
  }
}

} // namespace awaitlens
