#include "Flow/Symbols.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/xxhash.h"

namespace awaitlens::flow {

Name Symbols::intern(const std::vector<Location> &Places) {
  return intern(llvm::join(llvm::map_range(Places, toString), "\n"));
}

Name Symbols::data(DataKind Kind, llvm::StringRef Qualified,
                   llvm::StringRef Unique) {
  return intern((Qualified + "@" + llvm::Twine(char(Kind)) + Unique).str());
}

bool Symbols::is(Name Data, DataKind Kind) const {
  return Texts[size_t(Data)].rsplit('@').second.starts_with(char(Kind));
}

static std::string tagOf(const Location &Closure) {
  return llvm::utohexstr(llvm::xxh3_64bits(toString(Closure)));
}

Name Symbols::capture(llvm::StringRef Variable, Site Closure) {
  return data(DataKind::Capture, Variable, tagOf(location(Closure)));
}

bool Symbols::isCaptureOf(Name Data, Site Closure) const {
  return Texts[size_t(Data)].ends_with(tagOf(location(Closure)));
}

std::string Symbols::sourceName(Name Data) const {
  llvm::StringRef Qualified = Texts[size_t(Data)].rsplit('@').first;
  return (Qualified.contains("::") ? Qualified.rsplit("::").second : Qualified)
      .str();
}

/// A line for the class, and one for each of its bases.
Name Symbols::lineage(llvm::StringRef Qualified, llvm::StringRef Unique,
                      llvm::ArrayRef<Name> Bases) {
  std::string Lines = (Qualified + "@" + Unique + "\n").str();
  for (Name Each : Bases)
    Lines += text(Each);
  return intern(Lines);
}

bool Symbols::areRelated(Name Left, Name Right) const {
  auto Derives = [&](Name Derived, Name Base) {
    return llvm::is_contained(llvm::split(Texts[size_t(Derived)], '\n'),
                              Texts[size_t(Base)].split('\n').first);
  };
  return Left != Name::None && Right != Name::None &&
         (Derives(Left, Right) || Derives(Right, Left));
}

std::string Symbols::className(Name Lineage) const {
  return Texts[size_t(Lineage)].split('@').first.str();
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
