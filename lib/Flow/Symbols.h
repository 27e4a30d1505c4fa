// Interned text, which keeps loans small and cheap to compare.
#ifndef AWAITLENS_FLOW_SYMBOLS_H
#define AWAITLENS_FLOW_SYMBOLS_H

#include "Model/Location.h"
#include "llvm/ADT/StringMap.h"
#include <vector>

namespace awaitlens::flow {

/// Pointee and Owned are the steps of a path that are not fields.
enum class Name : uint32_t { None, Pointee, Owned };

/// Ends the name of a closure's field, and of a structured binding.
inline constexpr llvm::StringLiteral CaptureSuffix = "@capture";

struct Site {
  Name File = Name::None;
  unsigned Line = 0;
  unsigned Column = 0;

  explicit operator bool() const { return Line != 0; }
  auto operator<=>(const Site &) const = default;
  static void fields(auto &Self, auto &&Visit) {
    Visit(Self.File, Self.Line, Self.Column);
  }
};

class Symbols {
public:
  Symbols() {
    for (llvm::StringRef Reserved : {"", "<pointee>", "<owned>"})
      intern(Reserved);
  }

  Name intern(llvm::StringRef Text) {
    auto [Entry, Added] = Ids.try_emplace(Text, Name(Texts.size()));
    if (Added)
      Texts.push_back(Entry->first());
    return Entry->second;
  }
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
