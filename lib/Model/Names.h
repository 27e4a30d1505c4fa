// The public names of enumerators and fields.
#ifndef AWAITLENS_MODEL_NAMES_H
#define AWAITLENS_MODEL_NAMES_H

#include <optional>
#include <string_view>
#include <type_traits>

// An enum is named by an overload `spellings(Enum)` that lists its names in
// order. A struct lists its fields in `static void fields(Self, Visit)`, which
// calls `Visit(name, member)` for each. Readers and writers of every format are
// generic over the two, so a field is declared in one place.
namespace awaitlens {

template <typename Enum>
  requires std::is_enum_v<Enum>
constexpr std::string_view nameOf(Enum Value) {
  return spellings(Enum{})[static_cast<std::size_t>(Value)];
}

template <typename Enum>
constexpr std::optional<Enum> fromName(std::string_view Name) {
  constexpr auto Names = spellings(Enum{});
  for (std::size_t Index = 0; Index < Names.size(); ++Index)
    if (Name == Names[Index])
      return static_cast<Enum>(Index);
  return std::nullopt;
}

} // namespace awaitlens

#endif
