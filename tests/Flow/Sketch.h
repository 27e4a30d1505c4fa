// Writes a function's events by hand, so that no test here needs Clang.
#ifndef AWAITLENS_TESTS_FLOW_SKETCH_H
#define AWAITLENS_TESTS_FLOW_SKETCH_H

#include "Flow/Builder.h"
#include "Flow/Program.h"

namespace awaitlens::flow {

/// Each event is on a line of its own.
class Sketch {
public:
  Sketch(Program &World, llvm::StringRef Label)
      : World(World),
        Body(World.Entries[World.Names.intern(Label)].Body.emplace()),
        Graph(Body) {
    Body.Key = Body.Label = World.Names.intern(Label);
  }
  Sketch(const Sketch &) = delete;
  Sketch &operator=(const Sketch &) = delete;
  ~Sketch() {
    Graph.popTo(0, here());
    Body.Exit = emit(Op::Exit);
  }

  /// Makes it a coroutine, whose initial suspension this is.
  void startAs(bool IsEager) {
    Body.Is |= Function::Coroutine;
    await(0, StateKind::Initial, IsEager);
  }

  /// Gives the address of a new local, which ends with the function.
  Value local(llvm::StringRef Label) {
    LocalId Id = Body.Locals.size();
    Body.Locals.push_back({World.Names.intern(Label)});
    Graph.push({Id, here()});
    return Graph.emit({.Kind = Op::Address, .Where = here(), .Subject = Id});
  }

  Value argument(unsigned Position) {
    return Graph.emit(
        {.Kind = Op::Argument, .Where = here(), .Subject = Position});
  }

  Value emit(Op Kind, std::vector<Value> Inputs = {}) {
    return Graph.emit(
        {.Kind = Kind, .Where = here(), .Inputs = std::move(Inputs)});
  }

  Value call(llvm::StringRef Callee, std::vector<Value> Arguments) {
    Arguments.insert(Arguments.begin(), 0);
    return Graph.emit({.Kind = Op::Call,
                       .Where = here(),
                       .Label = World.Names.intern(Callee),
                       .Inputs = std::move(Arguments)});
  }

  /// Gives the address of a new local that holds Held.
  Value keep(llvm::StringRef Label, Value Held) {
    Value Address = local(Label);
    emit(Op::Store, {Address, Held});
    return Address;
  }

  void await(Value Awaiter = 0, StateKind Kind = StateKind::Await,
             bool Never = false) {
    EventId At = Graph.emit({.Kind = Op::Suspend,
                             .Where = here(),
                             .Subject = unsigned(Body.Suspensions.size()),
                             .Inputs = {Awaiter}});
    Body.Suspensions.push_back({Kind, At, At, Never, Graph.inScope()});
  }

  void repeat(llvm::function_ref<void()> Write) {
    JumpTarget Head = Graph.target(), Exit = Graph.target();
    Graph.enter(Head.Label);
    Graph.branchTo(Exit.Label);
    Graph.emit({});
    scoped(Write);
    Graph.jumpTo(Head, here());
    Graph.enter(Exit.Label);
  }

  void scoped(llvm::function_ref<void()> Write) {
    ScopeId Outer = Graph.scope();
    Write();
    Graph.popTo(Outer, here());
  }

  Value field(Value Object, llvm::StringRef Label) {
    return Graph.emit({.Kind = Op::Field,
                       .Where = here(),
                       .Label = World.Names.intern(Label),
                       .Inputs = {Object}});
  }

  void maybe(llvm::function_ref<void()> Write) {
    Graph.either(Write, [] {});
  }

private:
  Site here() const { return {.Line = Graph.nextId()}; }

  Program &World;
  Function &Body;
  Builder Graph;
};

} // namespace awaitlens::flow

#endif
