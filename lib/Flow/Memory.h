// What is known at one point of a function: who holds which loans.
#ifndef AWAITLENS_FLOW_MEMORY_H
#define AWAITLENS_FLOW_MEMORY_H

#include "Flow/Loan.h"
#include <map>

namespace awaitlens::flow {

/// Each fact holds on at least one path to the point.
struct Memory {
  /// By Place::object().
  std::map<Place, Loans> Holders;
  Loans Locks;
  /// Owners whose memory has, or may have, another owner.
  Loans Shared;
  /// Where await_suspend gave its handle away.
  Loans HandOffs;
  /// The latest suspension, once there has been one.
  Site Suspended;
  bool PastFirstAwait = false;
  bool Pinned = false;

  /// What the objects behind the pointers hold.
  Loans load(const Loans &Pointers) const;
  /// The pointers, and all that can be loaded through them.
  Loans reach(const Loans &Pointers) const;
  void insert(const Place &Into, const Loans &Held);
  /// Edits the loans that one place holds; false from Change drops the loan.
  void edit(const Place &Holder, llvm::function_ref<bool(Loan &)> Change);
  void editAll(llvm::function_ref<bool(const Place &Holder, Loan &)> Change);
  bool any(llvm::function_ref<bool(const Loan &)> Matches) const;
  bool isShared(const Place &Owned) const;

  /// Adds another path's facts, and says whether any was new.
  bool merge(const Memory &Other);
  Memory unproven() const;
};

/// The pointers one step further on. A task's loans lead nowhere: they say
/// what it needs, and its handle does not point there.
Loans follow(const Loans &Pointers, Name Step);

} // namespace awaitlens::flow

#endif
