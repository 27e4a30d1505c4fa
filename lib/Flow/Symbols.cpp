#include "Flow/Symbols.h"

#include "llvm/ADT/StringExtras.h"

namespace awaitlens::flow {

Name Symbols::intern(const std::vector<Location> &Places) {
  return intern(llvm::join(llvm::map_range(Places, toString), "\n"));
}

std::vector<Location> Symbols::macrosOf(Site Where) const {
  llvm::SmallVector<llvm::StringRef> Lines;
  Texts[size_t(Where.Macros)].split(Lines, '\n', -1, /*KeepEmpty=*/false);
  std::vector<Location> Places;
  for (llvm::StringRef Each : Lines) {
    auto [Rest, Column] = Each.rsplit(':');
    auto [File, Line] = Rest.rsplit(':');
    Location Place{File.str()};
    if (llvm::to_integer(Line, Place.Line) &&
        llvm::to_integer(Column, Place.Column))
      Places.push_back(std::move(Place));
  }
  return Places;
}

} // namespace awaitlens::flow
