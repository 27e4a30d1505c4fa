// A set of loans. Copies share their memory until one of them changes.
#ifndef AWAITLENS_FLOW_LOANS_H
#define AWAITLENS_FLOW_LOANS_H

#include "Flow/Loan.h"
#include "llvm/ADT/IntrusiveRefCntPtr.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace awaitlens::flow {

/// The work done on this thread. Nearly all of it is walking or making sets, so
/// they count it themselves. Unlike time, it is the same in every run.
inline thread_local uint64_t StepsTaken = 0;

class Loans {
public:
  Loans() = default;
  Loans(const Loan &Only) : Loans(std::vector{Only}) {}
  /// Of loans with one identity, the first is kept.
  explicit Loans(std::vector<Loan> Items);

  static Loans unite(llvm::ArrayRef<Loans> Parts);

  /// Says whether the set grew.
  bool add(const Loans &Others);

  /// The set after Change has edited each loan; false from it drops the loan.
  Loans edited(llvm::function_ref<bool(Loan &)> Change) const;
  Loans marked(Marks Added) const;
  Loans without(Marks Any) const;
  /// As it is on the way of an exception, or of the frame's destruction.
  Loans unwound() const;

  /// Whether some loan has one of these marks. It takes no step.
  bool has(Marks Any) const { return Shared && (Shared->AllMarks & Any) != 0; }
  /// Those whose target's path begins with Start.
  llvm::ArrayRef<Loan> under(const Place &Start) const;

  const Loan *begin() const {
    StepsTaken += size();
    return items().begin();
  }
  const Loan *end() const { return items().end(); }
  const Loan &front() const { return items().front(); }
  bool empty() const { return !Shared; }
  size_t size() const { return items().size(); }

private:
  struct Storage : llvm::RefCountedBase<Storage> {
    /// In the order of their identities, and never empty.
    std::vector<Loan> Items;
    Marks AllMarks = 0;
    /// Of this set, and of the two that it is the union of. Paths that leave by
    /// exceptions meet the same sets again and again.
    uint64_t Id = 0;
    std::array<uint64_t, 2> Parts{};
    /// Every suspension asks for it again.
    llvm::IntrusiveRefCntPtr<Storage> Unwound;
  };

  llvm::ArrayRef<Loan> items() const {
    return Shared ? llvm::ArrayRef(Shared->Items) : llvm::ArrayRef<Loan>();
  }

  llvm::IntrusiveRefCntPtr<Storage> Shared;
};

} // namespace awaitlens::flow

#endif
