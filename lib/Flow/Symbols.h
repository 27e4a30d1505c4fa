// Interned text, which keeps pointers small and cheap to compare.
#ifndef AWAITLENS_FLOW_SYMBOLS_H
#define AWAITLENS_FLOW_SYMBOLS_H

#include "Model/Location.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include <vector>

namespace awaitlens::flow {

/// Those with enumerators are the steps of a path that name no one field.
enum class Name : uint32_t {
  None,
  Pointee,
  /// Every field that points at another node of its own kind.
  Link,
  /// In a task's frame.
  Result,
  /// Ends a path that is followed no further.
  Beyond,
  Owned
};
inline bool isField(Name Step) { return Step > Name::Owned; }

/// What the name of a field or a global stands for.
enum class DataKind : char {
  Declared = 'd',
  /// Declared by the standard library, so every object of its class has it.
  Standard = 's',
  /// A closure's field, or a structured binding.
  Capture = 'c',
  /// The part of an object that an unread member function gives.
  Accessor = 'a'
};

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
    Visit(Self.File, Self.Line, Self.Column, Self.Macros);
  }
};

class Symbols {
public:
  Symbols() {
    for (llvm::StringRef Reserved :
         {"", "<pointee>", "<link>", "<result>", "<beyond>", "<owned>"})
      intern(Reserved);
  }

  Name intern(llvm::StringRef Text) {
    auto [Entry, Added] = Ids.try_emplace(Text, Name(Texts.size()));
    if (Added)
      Texts.push_back(Entry->first());
    return Entry->second;
  }
  Name intern(const std::vector<Location> &Places);
  /// Unique tells apart data of one qualified name.
  Name data(DataKind Kind, llvm::StringRef Qualified,
            llvm::StringRef Unique = "");
  bool is(Name Data, DataKind Kind) const;
  /// A field of the closure that is written there.
  Name capture(llvm::StringRef Variable, Site Closure);
  bool isCaptureOf(Name Data, Site Closure) const;
  /// A class: Unique tells apart those of one name, and Bases are all of its
  /// own.
  Name lineage(llvm::StringRef Qualified, llvm::StringRef Unique,
               llvm::ArrayRef<Name> Bases);
  /// Whether one of two such classes is the other, or derives from it.
  bool areRelated(Name Left, Name Right) const;
  std::string className(Name Lineage) const;
  /// Without its scopes.
  std::string sourceName(Name Data) const;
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
