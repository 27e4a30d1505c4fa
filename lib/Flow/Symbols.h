// Interned text, which keeps loans small and cheap to compare.
#ifndef AWAITLENS_FLOW_SYMBOLS_H
#define AWAITLENS_FLOW_SYMBOLS_H

#include "Model/Location.h"
#include "llvm/ADT/StringMap.h"
#include <vector>

namespace awaitlens::flow {

/// Pointee and Owned are the steps of a path that are not fields. Link is every
/// field that points at another node of its own kind.
enum class Name : uint32_t { None, Pointee, Link, Owned };

/// Ends the name of a closure's field, and of a structured binding.
inline constexpr llvm::StringLiteral CaptureSuffix = "@capture";

struct Site {
  Name File = Name::None;
  unsigned Line = 0;
  unsigned Column = 0;
  /// Finding::Macros, as Symbols::intern gives it. No part of the identity.
  Name Macros = Name::None;

  explicit operator bool() const { return Line != 0; }
  std::strong_ordering operator<=>(const Site &Other) const {
    return std::tie(File, Line, Column) <=>
           std::tie(Other.File, Other.Line, Other.Column);
  }
  bool operator==(const Site &Other) const {
    return std::is_eq(*this <=> Other);
  }
  static void fields(auto &Self, auto &&Visit) {
    Visit(Self.File, Self.Line, Self.Column);
    if (Visit.Format >= 3)
      Visit(Self.Macros);
  }
};

class Symbols {
public:
  Symbols() {
    for (llvm::StringRef Reserved : {"", "<pointee>", "<link>", "<owned>"})
      intern(Reserved);
  }

  Name intern(llvm::StringRef Text) {
    auto [Entry, Added] = Ids.try_emplace(Text, Name(Texts.size()));
    if (Added)
      Texts.push_back(Entry->first());
    return Entry->second;
  }
  Name intern(const std::vector<Location> &Places);
  std::vector<Location> macrosOf(Site Where) const;
  std::string text(Name Id) const { return Texts[size_t(Id)].str(); }
  Location location(Site Where) const {
    return {text(Where.File), Where.Line, Where.Column};
  }

private:
  llvm::StringMap<Name> Ids;
  std::vector<llvm::StringRef> Texts;
};

} // namespace awaitlens::flow

#endif
