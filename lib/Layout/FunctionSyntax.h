// What naming a frame needs to know of a function's source, without Clang.
#ifndef AWAITLENS_LAYOUT_FUNCTIONSYNTAX_H
#define AWAITLENS_LAYOUT_FUNCTIONSYNTAX_H

#include "Layout/Observed.h"
#include <functional>

namespace awaitlens {

enum class ObjectKind {
  This,
  Parameter,
  /// A local variable, or a coroutine's copy of a parameter.
  Declared,
  /// A temporary that a reference binds to.
  Materialised,
  /// A temporary that is passed by value.
  Argument,
  /// Any other value of class type.
  Unbound
};

/// Something in the source that Clang may give storage to.
struct SourceObject {
  ObjectKind Kind = ObjectKind::Declared;
  /// As declared. Empty for a temporary.
  std::string Name;
  /// Its class's own name, if it has one.
  std::string ClassName;
  uint64_t Size = 0;
  /// For a variable: from its declaring statement to the end of its scope.
  Point Begin, End;
  /// Where the scope of a variable, or of a temporary bound to one, opens.
  Point Scope;
  /// For a temporary that ends with its full expression: a number for that.
  std::optional<unsigned> Statement;
  bool IsAwaiter = false;
  /// For a temporary: the positions of the code that creates it, and of the
  /// code that takes it.
  std::vector<Point> Creation;
  Point Consumer;
  /// Its place in the coroutine's variables, if it is among them.
  std::optional<VariableId> Known;
  /// Few are needed, and type names are slow to print.
  std::function<Variable()> Describe;
};

/// The source at a position, in words.
struct Phrase {
  std::string Text;
  Location Where;
  /// The place of the scalar whose whole initialiser this is.
  std::optional<Location> Initialises;
};

/// A co_await or a co_yield, written or implicit.
struct AwaitSyntax {
  /// As in SourceObject.
  unsigned Statement = 0;
  std::string AwaiterClass;
  /// Describes the awaiter as a temporary, also where it is none.
  std::function<Variable()> Describe;
};

struct FunctionSyntax {
  /// Qualified, without template arguments.
  std::string Name;
  Location Where;
  /// In the order in which Clang emits them.
  std::vector<SourceObject> Objects;
  /// In source order, from the initial to the final one.
  std::vector<AwaitSyntax> Awaits;
  /// From an await's position in the line tables to that of its state.
  std::map<Point, Point> AwaitPlaces;
  std::map<Point, std::function<Phrase()>> Phrases;
};

/// Finds a function by its symbol. Null for one that has no source.
using SyntaxLookup = std::function<const FunctionSyntax *(const std::string &)>;

} // namespace awaitlens

#endif
