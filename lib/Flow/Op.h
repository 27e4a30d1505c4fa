// The operations that events perform.
#ifndef AWAITLENS_FLOW_OP_H
#define AWAITLENS_FLOW_OP_H

#include <array>
#include <cstdint>

namespace awaitlens::flow {

/// A and B are an event's first two inputs.
enum class Op : uint8_t {
  Branch,
  Catch,
  Exit,

  // On the event's local.
  Begin,
  Read,
  Overwrite,
  End,
  Address,

  // Values.
  /// What the caller passed in position Subject.
  Argument,
  Global,
  ThreadLocal,
  Field,
  Owned,
  /// What the iterator A points at.
  Element,
  Load,
  /// All the inputs, with the event's marks.
  Union,
  /// A, and all that is reachable from it.
  Reach,
  /// A, but for what points into B. With marks, that is marked and kept.
  Except,
  /// A task that borrows A.
  Lend,
  Call,
  Suspend,

  /// *A = B
  Store,
  /// Adds B to what *A holds.
  Insert,

  // Effects on A, which a summary can pass on to the caller.
  Use,
  Start,
  Join,
  Destroy,
  /// Lets A run on: until the end of the local B, if there is one.
  Detach,
  /// Gives A to code that may run at once on another thread.
  HandOff,
  Move,
  /// As Move, but nothing takes over what *A held.
  Abandon,
  /// Removes what *A holds.
  Release,
  /// What *A owns may have another owner.
  Share,
  /// Changes the container A, at the iterator B if there is one.
  Invalidate,
  Delete,
  Lock,
  Unlock,
  /// Waits for a signal that comes through *A; with no input, for any signal.
  Wait,

  // Effects on every running task.
  /// Runs an event loop, which is *A if there is an input.
  Drain,
  /// Resumes some coroutine, which may finish it.
  Step,

  // The object behind `this` is, or is no longer, kept alive by a local.
  Pin,
  Unpin,

  // Stored facts number the operations, so later ones follow here.
  /// The object behind `this` was seen to be alive, until the next suspension.
  Alive,
  /// *A is known to hold nothing.
  Empty,
  /// The value that names the function Label, which a callable carries.
  Code,
  /// Calls the callable *A, and drops the result.
  Invoke,
  /// Calls the callable that consists of A, and then destroys it.
  InvokeOnce,
  /// Blocks the thread until a signal comes through *A.
  Block,
  /// Blocks the thread until the code that *A holds has finished.
  Finish,
};
constexpr auto spellings(Op) {
  return std::array{
      "branch",       "catch",       "exit",    "begin",      "read",
      "overwrite",    "end",         "address", "argument",   "global",
      "thread-local", "field",       "owned",   "element",    "load",
      "union",        "reach",       "except",  "lend",       "call",
      "suspend",      "store",       "insert",  "use",        "start",
      "join",         "destroy",     "detach",  "hand-off",   "move",
      "abandon",      "release",     "share",   "invalidate", "delete",
      "lock",         "unlock",      "wait",    "drain",      "step",
      "pin",          "unpin",       "alive",   "empty",      "code",
      "invoke",       "invoke-once", "block",   "finish"};
}
static_assert(spellings(Op{}).size() == size_t(Op::Finish) + 1);

} // namespace awaitlens::flow

#endif
