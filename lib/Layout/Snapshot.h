// A coroutine's values as they were just before the split, which destroys the
// function but is the first to tell which of them matter.
#ifndef AWAITLENS_LAYOUT_SNAPSHOT_H
#define AWAITLENS_LAYOUT_SNAPSHOT_H

#include "Layout/Tags.h"
#include "llvm/ADT/SmallVector.h"

namespace llvm {
class BasicBlock;
class Type;
} // namespace llvm

namespace awaitlens {

bool holdsPointer(const llvm::Type &Type);

class Snapshot {
public:
  /// Gives every value a name that starts with a TagKind::Value tag.
  Snapshot(llvm::Function &Coroutine, const FunctionIndex &Functions);

  /// Takes the number in a value's tag.
  StoredValue describe(unsigned Number) const;
  const std::vector<ObservedSuspension> &suspensions() const {
    return Suspensions;
  }
  /// Drops the tag from a name, so that the tag before it shows again.
  static void restoreNames(llvm::Function &Split);

private:
  /// Straight-line code with no suspension inside.
  struct Stretch {
    llvm::SmallVector<unsigned, 2> Predecessors;
    /// The suspension that it follows.
    std::optional<unsigned> Resumes;
    /// An index into Loops.
    std::optional<unsigned> Loop;
  };
  struct Use {
    unsigned User;
    unsigned InStretch;
  };
  struct Node {
    std::vector<CellId> Cells;
    Point Where;
    std::optional<unsigned> Function;
    std::optional<unsigned> Elision;
    const llvm::Type *Type = nullptr;
    bool InMemory = false;
    /// The split may compute it again instead of storing it.
    bool Recomputable = false;
    bool StartsLifetime = false;
    unsigned InStretch = 0;
    llvm::SmallVector<unsigned, 2> Operands;
    llvm::SmallVector<Use, 2> Uses;

    bool hasSource() const { return !Cells.empty() || Where; }
  };
  class Builder;

  const Node *nearestSource(unsigned Number, Relation Direction) const;
  std::vector<unsigned> crossedSuspensions(unsigned Number) const;
  std::vector<unsigned> loopSuspensions(const Node &Object) const;

  std::vector<Node> Nodes;
  std::vector<Stretch> Stretches;
  std::vector<ObservedSuspension> Suspensions;
  /// The suspensions in each cycle of the control flow.
  std::vector<std::vector<unsigned>> Loops;
};

} // namespace awaitlens

#endif
