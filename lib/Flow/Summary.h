// What a function does to its caller's memory, and what was seen inside it.
#ifndef AWAITLENS_FLOW_SUMMARY_H
#define AWAITLENS_FLOW_SUMMARY_H

#include "Flow/Function.h"

namespace awaitlens::flow {

struct CallEffect {
  Op Kind = Op::Use;
  Place Target;
  Marks Adds = 0;
  Site Where;
  Name Label = Name::None;

  static void fields(auto &Self, auto &&Visit) {
    Visit(Self.Kind, Self.Target, Self.Adds, Self.Where, Self.Label);
  }
};

struct StoredLoans {
  Place Holder;
  Loans Held;

  static void fields(auto &Self, auto &&Visit) {
    Visit(Self.Holder, Self.Held);
  }
};

/// A generator's local of which a yield hands out a borrow.
struct YieldedLocal {
  Name Label = Name::None;
  Site Where;
  /// Otherwise it lasts as long as the generator.
  bool DiesOnResume = false;
  /// It is a container, which the generator changes between two yields.
  bool ChangesOnResume = false;
  /// What is yielded is the address of a view of it.
  bool IsBehindView = false;

  static void fields(auto &Self, auto &&Visit) {
    Visit(Self.Label, Self.Where, Self.DiesOnResume, Self.ChangesOnResume,
          Self.IsBehindView);
  }
};

/// No place in a summary is local.
struct Summary {
  /// For a coroutine: what it needs after it first suspends.
  Loans Result;
  /// What a coroutine's returned and yielded values borrow.
  Loans Produced;
  YieldedLocal Yielded;
  /// What happens before the call returns.
  std::vector<CallEffect> Effects;
  std::vector<StoredLoans> Stores;
  bool IsCoroutine = false;
  /// Other coroutines can run while it is suspended.
  bool GivesWay = false;
  bool Drains = false;
  bool Steps = false;
  /// It depends on a function that this unit does not define.
  bool Open = false;
  /// It calls unread code that could be an event loop.
  bool MayDrain = false;

  static void fields(auto &Self, auto &&Visit) {
    Visit(Self.Result, Self.Produced, Self.Yielded, Self.Effects, Self.Stores,
          Self.IsCoroutine, Self.GivesWay, Self.Drains, Self.Steps, Self.Open);
    if (Visit.Format >= 3)
      Visit(Self.MayDrain);
  }
};

/// Something that happened to a loan. The rules decide what it means.
struct Observation {
  enum class Kind : uint8_t {
    /// The loan is dead, and its task is awaited or its pointer followed.
    DeadUsed,
    /// The loan is dead, and its task can be resumed from elsewhere.
    DeadRunning,
    DeadReturned,
    /// The loan is dead, and in an object that outlives the function.
    DeadStored,
    /// The pointer is followed after it was held across a suspension.
    HeldUsed,
    /// The target is a container or an owner, and is changed.
    Changed,
    /// The target is a mutex or a guard, and is locked at a suspension.
    Locked,
    /// The target is touched after the coroutine's handle was given away.
    AfterHandOff,
  };

  Kind What = Kind::DeadUsed;
  Loan Subject;
  EventId At = 0;
  Place Holder;
};

} // namespace awaitlens::flow

#endif
