// A function as a graph of events: all that the analyses know of it.
#ifndef AWAITLENS_FLOW_FUNCTION_H
#define AWAITLENS_FLOW_FUNCTION_H

#include "Flow/Loans.h"
#include "Model/State.h"

namespace awaitlens::flow {

using LocalId = unsigned;
/// A set of loans, named by the event that computes it. 0 is the empty set.
using Value = EventId;

struct Local {
  enum Trait : Marks {
    /// Not in the source: a result, a promise, a callee's frame, a heap object.
    Hidden = 1 << 0,
    Temporary = 1 << 1,
    Parameter = 1 << 2,
    HasDestructor = 1 << 3,
    /// Destroying it ends the coroutines that it holds.
    Cancels = 1 << 4,
    /// It is the only owner of its coroutines' frames.
    OwnsFrame = 1 << 5,
    ThreadBound = 1 << 6,
    /// It lives as long as the function's body.
    Outermost = 1 << 7,
    /// The frame of a coroutine that this function calls. The next local
    /// stands for whatever that coroutine lends out when it yields.
    CalleeFrame = 1 << 8,
    Yielded = 1 << 9,
    // Stored facts may have bit 10 set. It means nothing.
    /// The temporary that an await gave.
    AwaitResult = 1 << 11,
    SharedPointer = 1 << 12,
    /// An object made by `new`.
    Heap = 1 << 13,
  };

  Name Label = Name::None;
  Site Where;
  Marks Is = 0;
  /// Of a variable that may be an event loop.
  Name Class = Name::None;

  bool is(Marks Any) const { return (Is & Any) != 0; }
  static void fields(auto &Self, auto &&Visit) {
    Visit(Self.Label, Self.Where, Self.Is);
    if (Visit.Format >= 3)
      Visit(Self.Class);
  }
};

struct Event {
  enum Trait : uint8_t {
    InLoop = 1 << 0,
    /// The call's task is neither awaited on the spot nor returned.
    Forks = 1 << 1,
    /// The callee could be one that runs an event loop.
    MayDrain = 1 << 2,
    /// A definition in another unit could change the findings.
    WantsBody = 1 << 3,
    /// The callee may be any of the label's overriders.
    Dynamic = 1 << 4,
    /// Nothing is called yet: the value is the changes that a callback will
    /// make.
    Deferred = 1 << 5,
  };

  Op Kind = Op::Branch;
  uint8_t Is = 0;
  /// Given to the loans that the event makes, or that a call acts on.
  Marks Adds = 0;
  Site Where;
  /// A local, an argument's position or a suspension. For a call: its frame.
  unsigned Subject = 0;
  /// A field, a global, a callee, an argument's class or the name of an
  /// operation.
  Name Label = Name::None;
  /// A call has its arguments, `this` first, and last the result to assume when
  /// the callee has no summary.
  std::vector<Value> Inputs;
  std::vector<EventId> Next;
  /// Where an exception, or the destruction of the frame, leads.
  EventId Unwind = 0;

  bool is(Trait Wanted) const { return (Is & Wanted) != 0; }
  static void fields(auto &Self, auto &&Visit) {
    Visit(Self.Kind, Self.Is, Self.Adds, Self.Where, Self.Subject, Self.Label,
          Self.Inputs, Self.Next, Self.Unwind);
  }
};

struct Suspension {
  StateKind Kind = StateKind::Await;
  EventId At = 0;
  /// The first event of the full expression around it.
  EventId ExpressionStart = 0;
  bool Never = false;
  std::vector<LocalId> InScope;

  static void fields(auto &Self, auto &&Visit) {
    Visit(Self.Kind, Self.At, Self.ExpressionStart, Self.Never, Self.InScope);
  }
};

struct Function {
  enum Trait : Marks {
    Coroutine = 1 << 0,
    Lambda = 1 << 1,
    /// Nothing is resumed after it returns.
    Main = 1 << 2,
    /// A constructor or a destructor.
    Structor = 1 << 3,
    AwaitSuspend = 1 << 4,
    /// It hands out an owning pointer to `this`.
    SharesThis = 1 << 5,
    /// Its findings are wanted.
    Reported = 1 << 6,
    /// Other units can call it without seeing its body.
    Exported = 1 << 7,
    /// Whether it starts eagerly could not be told.
    UnknownStart = 1 << 8,
    TakesAsyncMutex = 1 << 9,
    /// An await_suspend whose awaiter lives outside the awaiting frame.
    SharedAwaiter = 1 << 10,
    /// Its initial suspension hands it to an executor.
    PostsItself = 1 << 11,
  };
  static constexpr LocalId Result = 0;
  static constexpr LocalId Promise = 1;

  /// Unique in the whole program.
  Name Key = Name::None;
  Name Label = Name::None;
  Site Where;
  Marks Is = 0;
  std::vector<Local> Locals;
  /// The first is the entry.
  std::vector<Event> Events;
  std::vector<Suspension> Suspensions;
  /// The ordinary exit.
  EventId Exit = 0;
  /// As Finding::Signature.
  Name Signature = Name::None;

  bool is(Marks Any) const { return (Is & Any) != 0; }
  static void fields(auto &Self, auto &&Visit) {
    Visit(Self.Key, Self.Label, Self.Where, Self.Is, Self.Locals, Self.Events,
          Self.Suspensions, Self.Exit);
    if (Visit.Format >= 3)
      Visit(Self.Signature);
  }
};

} // namespace awaitlens::flow

#endif
