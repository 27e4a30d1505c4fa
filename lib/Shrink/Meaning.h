// What a coroutine does, in a form that a harmless edit leaves alone.
#ifndef AWAITLENS_SHRINK_MEANING_H
#define AWAITLENS_SHRINK_MEANING_H

#include "Extract/Describe.h"

namespace awaitlens {

/// One step of the evaluation. Braces, helpers, the names of locals and the
/// place where a constant is declared make none.
struct Step {
  /// The kind of node, its type and value category, and what it names.
  std::string What;
  /// Which local it is about, by the order in which they first occur.
  unsigned Local = 0;
  enum class Order : uint8_t {
    Fixed,
    /// A conversion of a number, whose time nothing can observe.
    Any,
    /// The start or the end of an object, which an edit to review may move.
    Lifetime
  } Needs = Order::Fixed;
  Location Where;
};

using Meaning = std::vector<Step>;

/// How the name of a variable starts that an edit makes for a temporary.
inline constexpr llvm::StringRef HoistedPrefix = "hoisted";

/// Unedited is the text of its file before any edit.
Meaning meaningOf(const clang::FunctionDecl &Coroutine, Describer &Words,
                  llvm::StringRef Unedited);

/// Where After first binds a name, has a type, picks an overload or does a
/// step that Before does not. With InOrder, also where the order differs, that
/// of constructors and destructors too.
std::optional<Location> findDifference(const Meaning &Before,
                                       const Meaning &After, bool InOrder);

/// Whether it is a lambda that an edit may have made.
bool isHelper(const clang::FunctionDecl &Function);

} // namespace awaitlens

#endif
