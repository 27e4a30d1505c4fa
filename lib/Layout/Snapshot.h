// A coroutine's values as they were just before the split, which destroys the
// function but is the first to tell which of them matter.
#ifndef AWAITLENS_LAYOUT_SNAPSHOT_H
#define AWAITLENS_LAYOUT_SNAPSHOT_H

#include "Layout/Observed.h"
#include "llvm/ADT/SmallVector.h"

namespace llvm {
class Type;
} // namespace llvm

namespace awaitlens {

bool holdsPointer(const llvm::Type &Type);

class Snapshot {
public:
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
  /// An argument or an instruction.
  struct Node {
    std::vector<CellId> Cells;
    Point Where;
    std::optional<unsigned> Function;
    std::optional<unsigned> Elision;
    /// Of the object, if it is one. Only a stored node needs them.
    const llvm::Type *Type = nullptr;
    uint64_t Size = 0;
    bool InMemory = false;
    /// The split may compute it again instead of storing it.
    bool Recomputable = false;
    bool StartsLifetime = false;
    unsigned InStretch = 0;
    llvm::SmallVector<unsigned, 2> Operands;
    llvm::SmallVector<Use, 2> Uses;

    bool hasSource() const { return !Cells.empty() || Where; }
  };

  /// Ends the last stretch, and starts the one that follows.
  void suspend(ObservedSuspension Added);
  /// A merge uses its operand at the end of the stretch that it comes from.
  void connect(unsigned Operand, unsigned User, unsigned InStretch);
  /// The split stores a cast's operand in place of its result.
  void inheritCells(unsigned Operand, unsigned Cast);
  /// To be called when all stretches have their predecessors.
  void findLoops();

  StoredValue describe(unsigned Number) const;

  std::vector<Node> Nodes;
  /// The entry comes first.
  std::vector<Stretch> Stretches;
  std::vector<ObservedSuspension> Suspensions;

private:
  const Node *nearestSource(unsigned Number, Relation Direction) const;
  std::vector<unsigned> crossedSuspensions(unsigned Number) const;
  std::vector<unsigned> loopSuspensions(const Node &Object) const;

  /// The suspensions in each cycle of the control flow.
  std::vector<std::vector<unsigned>> Loops;
};

} // namespace awaitlens

#endif
