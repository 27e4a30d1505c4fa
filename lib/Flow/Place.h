// A piece of memory, named by how it is reached.
#ifndef AWAITLENS_FLOW_PLACE_H
#define AWAITLENS_FLOW_PLACE_H

#include "Flow/Symbols.h"
#include "llvm/ADT/ArrayRef.h"
#include <array>

namespace awaitlens::flow {

enum class Root : uint8_t {
  Local,
  /// Whatever the caller's argument points at. Argument 0 is `this`.
  Argument,
  Global,
  ThreadLocal,
  /// Holds the tasks that run on with no owner.
  Executor,
  /// A function, which a callable may lead to.
  Code,
};

struct Place {
  Root Kind = Root::Local;
  unsigned Index = 0;
  /// The key of a global or thread-local variable, or of a function.
  Name Key = Name::None;
  /// Ends at the first Name::None. What lies deeper is merged with its parent.
  std::array<Name, 7> Path{};

  static Place local(unsigned Id) { return {Root::Local, Id}; }
  static Place argument(unsigned Position) {
    return {Root::Argument, Position};
  }
  static Place executor() { return {Root::Executor}; }

  bool isLocal() const { return Kind == Root::Local; }
  llvm::ArrayRef<Name> steps() const;
  Place then(Name Step) const;
  Place prefix(size_t Depth) const;
  bool contains(const Place &Inner) const;
  /// Whether Inner lies in memory that this object owns.
  bool owns(const Place &Inner) const;

  /// The outermost object that this place is part of, or is owned by.
  Place object() const;
  /// The field of object() that leads here, if any.
  Name slot() const;
  /// The outermost container that owns this place, or else the place itself.
  Place owner() const;
  Place innermostOwner() const;
  bool isOwned() const { return owner() != *this; }
  /// As opposed to any element of a container, or any further node.
  bool isOneObject() const;
  /// The field or global that the path ends in, by which unrelated functions
  /// name the same state.
  Name sharedName() const;

  auto operator<=>(const Place &) const = default;
  static void fields(auto &Self, auto &&Visit) {
    Visit(Self.Kind, Self.Index, Self.Key, Self.Path);
  }
};

} // namespace awaitlens::flow

#endif
