// A place in a source file.
#ifndef AWAITLENS_MODEL_LOCATION_H
#define AWAITLENS_MODEL_LOCATION_H

#include <compare>
#include <string>
#include <string_view>

namespace awaitlens {

struct Location {
  /// Relative to the project root when inside it, otherwise absolute.
  std::string File;
  /// Both count from 1, the column in bytes. 0 means unknown.
  unsigned Line = 0;
  unsigned Column = 0;

  auto operator<=>(const Location &) const = default;
  static void fields(auto &Self, auto &&Visit) {
    Visit("file", Self.File);
    Visit("line", Self.Line);
    Visit("column", Self.Column);
  }
};

/// "file:line:column"
std::string toString(const Location &Where);

/// The form in which results name a file. Both arguments are absolute and free
/// of symbolic links.
std::string projectPath(std::string_view Path, std::string_view Root);

/// By its extension: a file that is compiled, as opposed to a header.
bool isCxxSource(std::string_view File);

} // namespace awaitlens

#endif
