// What is known at one point of a function: who holds which loans.
#ifndef AWAITLENS_FLOW_MEMORY_H
#define AWAITLENS_FLOW_MEMORY_H

#include "Flow/Loans.h"
#include <map>

namespace awaitlens::flow {

struct Memory {
  using Editor = llvm::function_ref<bool(const Place &Holder, Loan &)>;

  // Each of these holds on some path to the point, and joins by union.
  /// By Place::object(). No set is empty.
  std::map<Place, Loans> Holders;
  Loans Locks;
  /// Owners whose memory has, or may have, another owner.
  Loans Shared;
  /// Where await_suspend gave its handle away.
  Loans HandOffs;
  /// The latest suspension, once there has been one.
  Site Suspended;
  bool PastFirstAwait = false;

  // Each of these holds on every path, and joins by intersection.
  /// A local keeps the object behind `this` alive.
  bool Pinned = false;
  /// That object was seen to be alive since the last suspension.
  bool SeenAlive = false;

  /// What the objects behind the pointers hold.
  Loans load(const Loans &Pointers) const;
  /// The pointers, and all that can be loaded through them.
  Loans reach(const Loans &Pointers) const;
  void insert(const Place &Into, const Loans &Held);

  /// Edits the loans that one place holds; false from Change drops the loan.
  void edit(const Place &Holder, llvm::function_ref<bool(Loan &)> Change);
  void editAll(Editor Change);
  /// Only the loans that have one of the marks.
  void editMarked(Marks Any, Editor Change);
  /// Only the loans whose target's path begins with Start.
  void editUnder(const Place &Start, Editor Change);

  /// Whether a loan of Target that has one of the marks matches.
  bool anyOf(const Place &Target, Marks Any,
             llvm::function_ref<bool(const Loan &)> Matches) const;
  void forEachMarked(
      Marks Any,
      llvm::function_ref<void(const Place &Holder, const Loan &)> Visit) const;
  bool isShared(const Place &Owned) const;

  /// Joins another path's facts, and says whether that changed any.
  bool merge(const Memory &Other);
  /// As it is on the way of an exception, or of the frame's destruction.
  Memory unwound() const;

private:
  void editSets(llvm::function_ref<bool(const Loans &)> Chosen, Editor Change);
};

/// The pointers one step further on. A task's loans lead nowhere: they say
/// what it needs, and its handle does not point there.
Loans follow(const Loans &Pointers, Name Step);

} // namespace awaitlens::flow

#endif
