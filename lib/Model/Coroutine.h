// One coroutine, or one instantiation of a coroutine template.
#ifndef AWAITLENS_MODEL_COROUTINE_H
#define AWAITLENS_MODEL_COROUTINE_H

#include "Model/Call.h"
#include "Model/Frame.h"
#include "Model/State.h"

namespace awaitlens {

enum class CoroutineKind { Function, Member, Lambda };
constexpr auto spellings(CoroutineKind) {
  return std::array{"function", "member", "lambda"};
}

enum class StartKind { Unknown, Eager, Lazy };
constexpr auto spellings(StartKind) {
  return std::array{"unknown", "eager", "lazy"};
}

enum class AllocatorKind { Global, Promise };
constexpr auto spellings(AllocatorKind) {
  return std::array{"global", "promise"};
}

/// Bytes of native stack, as -fstack-usage counts them: without the callees'.
struct StackUse {
  /// Each is absent when the compiler emits no such function.
  std::optional<uint64_t> Ramp;
  std::optional<uint64_t> Resume;
  /// One of them takes more at run time, as by alloca.
  bool Dynamic = false;

  bool operator==(const StackUse &) const = default;
  static void fields(auto &Self, auto &&Visit) {
    Visit("ramp", Self.Ramp);
    Visit("resume", Self.Resume);
    Visit("dynamic", Self.Dynamic);
  }
};

/// Identified by Symbol and Where.File. Instantiations of one template share
/// Where.
struct Coroutine {
  /// Qualified, without template arguments: "Session::read", "main::<lambda>".
  std::string Name;
  /// With template arguments and parameter types.
  std::string FullName;
  /// Empty for a template that is never instantiated.
  std::string Symbol;
  CoroutineKind Kind = CoroutineKind::Function;
  /// The name, or a lambda's introducer.
  Location Where;
  /// The closing brace.
  Location End;
  bool Instantiated = true;
  /// Defined in a system header.
  bool Library = false;
  bool SelfReferential = false;
  StartKind Start = StartKind::Unknown;
  std::string ReturnType;
  std::string PromiseType;
  uint64_t PromiseSize = 0;
  uint64_t PromiseAlign = 1;
  /// Which operator new serves the frame.
  AllocatorKind Allocator = AllocatorKind::Global;
  std::vector<Variable> Variables;
  /// The initial state, the body's in source order, the final state.
  std::vector<State> States;
  std::vector<Edge> Edges;
  std::vector<CoroutineCall> Calls;
  /// Absent for a template that is never instantiated.
  std::optional<Frame> Layout;
  /// The size limit that the configuration sets for it.
  std::optional<uint64_t> Budget;
  /// The units that compile it this way.
  std::vector<std::string> Units;
  /// The same coroutine as other units compile it, where they disagree. The
  /// outer one has the largest real frame.
  std::vector<Coroutine> Variants;
  /// Both as in a Finding.
  std::optional<std::string> Signature;
  std::vector<Location> Macros;
  /// For a lambda: Name with what takes it, as in "main::<lambda handler>".
  std::optional<std::string> Label;
  /// The template arguments of it and of what is around it: "<int, char>".
  std::optional<std::string> Instance;
  /// What the lifetime analysis calls it.
  std::optional<std::string> Key;
  /// Only when it was asked for.
  std::optional<StackUse> Stack;

  const std::string &label() const { return Label ? *Label : Name; }

  bool operator==(const Coroutine &) const = default;
  static void fields(auto &Self, auto &&Visit) {
    Visit("name", Self.Name);
    Visit("full_name", Self.FullName);
    Visit("symbol", Self.Symbol);
    Visit("kind", Self.Kind);
    Visit("location", Self.Where);
    Visit("end", Self.End);
    Visit("instantiated", Self.Instantiated);
    Visit("library", Self.Library);
    Visit("self_referential", Self.SelfReferential);
    Visit("start", Self.Start);
    Visit("return_type", Self.ReturnType);
    Visit("promise_type", Self.PromiseType);
    Visit("promise_size", Self.PromiseSize);
    Visit("promise_align", Self.PromiseAlign);
    Visit("allocator", Self.Allocator);
    Visit("variables", Self.Variables);
    Visit("states", Self.States);
    Visit("edges", Self.Edges);
    Visit("calls", Self.Calls);
    Visit("frame", Self.Layout);
    Visit("budget", Self.Budget);
    Visit("units", Self.Units);
    Visit("variants", Self.Variants);
    Visit("signature", Self.Signature);
    Visit("macros", Self.Macros);
    Visit("label", Self.Label);
    Visit("instance", Self.Instance);
    Visit("key", Self.Key);
    Visit("stack", Self.Stack);
  }
};

} // namespace awaitlens

#endif
