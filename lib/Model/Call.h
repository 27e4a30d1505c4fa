// The calls that start coroutines.
#ifndef AWAITLENS_MODEL_CALL_H
#define AWAITLENS_MODEL_CALL_H

#include "Model/Variable.h"

namespace awaitlens {

enum class CallKind {
  /// Of a coroutine, or of a function whose body the unit lacks.
  Direct,
  /// Virtual, or through a pointer or a std::function.
  Indirect,
  /// Of a function that makes its task without any coroutine.
  Ordinary,
  /// Of a library's ordinary function, which is not followed.
  Library
};
constexpr auto spellings(CallKind) {
  return std::array{"direct", "indirect", "ordinary", "library"};
}

/// What keeps a callee's frame out of its caller's.
enum class Obstacle {
  Gcc,
  NotOptimised,
  Indirect,
  OtherUnit,
  NotInlined,
  HandleEscapes,
  DestroyNotSeen,
  RareCall,
  NotElidable
};
constexpr auto spellings(Obstacle) {
  return std::array{
      "gcc",         "not_optimised",  "indirect",         "other_unit",
      "not_inlined", "handle_escapes", "destroy_not_seen", "rare_call",
      "not_elidable"};
}

/// A call that starts a coroutine, directly or through ordinary functions.
struct CoroutineCall {
  std::string Name;
  /// Empty when the callee is not known: a function pointer, a virtual call.
  std::string Symbol;
  /// The callee's defining file. Empty when the unit only sees a declaration.
  std::string File;
  Location Where;
  /// The suspension that waits for it. Absent when it is only started.
  std::optional<StateId> AwaitedAt;
  /// Its frame is part of the caller's, so the call does not allocate.
  bool Elided = false;
  CallKind Kind = CallKind::Direct;
  /// For an indirect call: the key of its routes.
  std::optional<std::string> Dispatch;
  /// Why it is not elided. The first is the main reason.
  std::vector<Obstacle> Obstacles;

  auto operator<=>(const CoroutineCall &) const = default;
  static void fields(auto &Self, auto &&Visit) {
    Visit("name", Self.Name);
    Visit("symbol", Self.Symbol);
    Visit("file", Self.File);
    Visit("location", Self.Where);
    Visit("awaited_at", Self.AwaitedAt);
    Visit("elided", Self.Elided);
    Visit("kind", Self.Kind);
    Visit("dispatch", Self.Dispatch);
    Visit("allocates_because", Self.Obstacles);
  }
};

/// A place where ordinary code starts a coroutine.
struct Launch {
  std::string Caller;
  CoroutineCall Call;

  auto operator<=>(const Launch &) const = default;
  static void fields(auto &Self, auto &&Visit) {
    Visit("caller", Self.Caller);
    Visit("call", Self.Call);
  }
};

/// One of the things that a call can lead to, perhaps from another unit.
struct Route {
  /// A CoroutineCall::Dispatch, or the symbol of an ordinary function.
  std::string Key;
  CoroutineCall Target;

  auto operator<=>(const Route &) const = default;
  static void fields(auto &Self, auto &&Visit) {
    Visit("key", Self.Key);
    Visit("target", Self.Target);
  }
};

} // namespace awaitlens

#endif
