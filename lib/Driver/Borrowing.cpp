#include "Driver/Borrowing.h"

#include "Driver/Paths.h"
#include "llvm/Support/Path.h"

namespace awaitlens {

PlannedUnit borrowUnit(PlannedUnit Lender, const std::string &File) {
  Lender.Name = projectPath(File, Lender.Options.Root);
  Lender.Command.File = File;
  Lender.Sources = {File};
  return Lender;
}

const PlannedUnit &nearestLender(llvm::ArrayRef<PlannedUnit> Units,
                                 const std::string &File) {
  assert(!Units.empty() && "nobody can lend");
  return *std::ranges::max_element(Units, {}, [&](const PlannedUnit &Each) {
    const std::string &Own = Each.Sources.front();
    return std::tuple(!Each.Error,
                      llvm::sys::path::stem(Own) == llvm::sys::path::stem(File),
                      commonFolder({Own, File}).size());
  });
}

} // namespace awaitlens
