// A pointer that some value may hold, with its story so far.
#ifndef AWAITLENS_FLOW_LOAN_H
#define AWAITLENS_FLOW_LOAN_H

#include "Flow/Doubt.h"
#include "Flow/Op.h"
#include "Flow/Place.h"
#include <tuple>

namespace awaitlens::flow {

using EventId = unsigned;

struct Loan {
  enum Mark : Marks {
    /// A suspended coroutine will use the target.
    Task = 1 << 0,
    /// The coroutine has started, so anything may resume it.
    Running = 1 << 1,
    /// The coroutine yields, so awaiting it does not finish it.
    Generator = 1 << 2,
    /// A lazy coroutine is done with the target by its first await.
    OnlyAtStart = 1 << 3,
    /// The coroutine looks inside the container only once it runs.
    TakenLater = 1 << 4,
    /// The coroutine is from an earlier turn of the loop.
    Earlier = 1 << 5,
    /// The coroutine changes the target, which is a container or an owner.
    Mutates = 1 << 6,
    /// The change only removes elements.
    Erases = 1 << 7,
    /// An iterator, or a change that invalidates iterators alone.
    Iterator = 1 << 8,
    /// A lambda coroutine reaches the target through its closure.
    Capture = 1 << 9,
    /// A task's handle to its own frame.
    Handle = 1 << 10,
    /// An awaiter's reference to its operand.
    Operand = 1 << 11,
    /// Held across a suspension.
    Crossed = 1 << 12,
    /// The target's life has ended.
    Dead = 1 << 13,
    /// It ended because its container or owner was changed.
    Invalidated = 1 << 14,
    /// Joined, unlocked or removed. The loan stays, so that where paths meet
    /// it is known that one of them dealt with it.
    Settled = 1 << 15,
    // Bit 16, and those from 32 on, are doubts.
    /// Stored under a lock, so another thread sees it at the unlock.
    Published = 1 << 17,
    /// The change destroys the one object that a smart pointer owns.
    Resets = 1 << 18,
    /// The coroutine looks inside the container before its first await.
    Early = 1 << 19,
    /// It has done so by now.
    Taken = 1 << 20,
    /// A handle to a coroutine that finishes without giving way to another.
    Immediate = 1 << 21,
    /// The coroutine may wake whoever waits on the target.
    Signals = 1 << 22,
    /// The coroutine takes an async mutex.
    Guarded = 1 << 23,
    /// It points at one of an array's elements.
    OneOfMany = 1 << 24,
    /// When its target ended, the loan may have been settled or co-owned. This
    /// overrules the same loan from a round that had not yet seen that path.
    Excused = 1 << 25,
    /// Its holder is a job in a queue that some code works off.
    Queued = 1 << 26,
    /// Its holder is emptied by code that also wakes a coroutine.
    OneShot = 1 << 27,
  };

  Place Target;
  /// The holder's field that it is in. None means any.
  Name Slot = Name::None;
  Marks Is = 0;
  /// What the task will have done to the target once it has finished.
  Op Then = Op::Use;
  /// How much of the path had been followed at the last suspension.
  unsigned HeldDepth = 0;
  /// The call that made it a task's loan, and the last call that wrapped it.
  EventId Origin = 0;
  EventId Wrapper = 0;

  Site Borrowed;
  Name Coroutine = Name::None;
  Site Defined;
  Site Suspended;
  /// Where the coroutine uses or changes the target. For a loan that is not a
  /// task's: where it was stored.
  Site Used;
  Site Died;
  /// The operation that changes the target, such as "push_back".
  Name Change = Name::None;

  bool is(Marks Any) const { return (Is & Any) != 0; }
  Place held() const { return Target.prefix(HeldDepth); }
  /// The marks, with one doubt in the place of any.
  static Marks plain(Marks Is) {
    return (Is & ~Doubt::Any) | (Is & Doubt::Any ? Doubt::Unnamed : 0);
  }
  /// Loans that differ only in their stories are one loan.
  auto identity() const {
    return std::make_tuple(std::cref(Target), Slot, plain(Is), HeldDepth,
                           Origin, Then);
  }
  bool operator==(const Loan &) const = default;

  static void fields(auto &Self, auto &&Visit) {
    Visit(Self.Target, Self.Slot, Self.Is, Self.HeldDepth, Self.Borrowed,
          Self.Coroutine, Self.Defined, Self.Suspended, Self.Used, Self.Died,
          Self.Change);
    if (Visit.Format >= 3)
      Visit(Self.Then);
  }
};

} // namespace awaitlens::flow

#endif
