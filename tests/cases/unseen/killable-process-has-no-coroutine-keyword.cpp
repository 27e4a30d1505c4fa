// A simulated process returns a coroutine type, but this one has no timing control.
// With no co_return it is a plain function that runs off its end without a result.
#include <coroutine>
#include <exception>
#include <memory>
#include <utility>
#include <vector>

struct Routine {
  struct promise_type {
    Routine get_return_object() { return {}; }
    std::suspend_never initial_suspend() noexcept { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() { std::terminate(); }
  };
};

struct Process {
  bool killed = false;
};

struct Circuit {
  std::vector<std::coroutine_handle<>> on_edge;
  int input = 0, latched = 0, doubled = 0;
};

struct Edge : std::suspend_always {
  Circuit *circuit;
  void await_suspend(std::coroutine_handle<> h) { circuit->on_edge.push_back(h); }
};

static Routine latch_block(Circuit *circuit, std::shared_ptr<Process> process) {
  co_await Edge{{}, circuit};
  if (!process->killed)
    circuit->latched = circuit->input;
}

static Routine logic_block(Circuit *circuit, std::shared_ptr<Process> process) {
  if (!process->killed)
    circuit->doubled = circuit->input * 2;
#if !BUG
  co_return;
#endif
}

int main() {
  Circuit circuit;
  circuit.input = 4;
  for (auto block : {latch_block, logic_block})
    block(&circuit, std::make_shared<Process>());
  for (auto h : std::exchange(circuit.on_edge, {}))
    h.resume();
  return circuit.latched == 4 && circuit.doubled == 8 ? 0 : 1;
}
