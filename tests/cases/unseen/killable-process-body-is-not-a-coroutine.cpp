// A simulator gives every killable process a coroutine return type.
// One process has no delay in it and no co_return, so it is a plain function that returns nothing.
#include "probe.h"
#include <coroutine>
#include <map>
#include <memory>
#include <vector>

struct process_state {
  bool killed = false;
};
using process_ref = std::shared_ptr<process_state>;

struct sim_process {
  struct promise_type {
    sim_process get_return_object() { return {}; }
    std::suspend_never initial_suspend() noexcept { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() { std::abort(); }
  };
};

struct delay_queue {
  int now = 0;
  std::multimap<int, std::coroutine_handle<>> due;
  auto delay(int ticks) {
    struct awaiter : std::suspend_always {
      delay_queue *queue;
      int when;
      void await_suspend(std::coroutine_handle<> h) { queue->due.emplace(when, h); }
    };
    return awaiter{{}, this, now + ticks};
  }
  void run() {
    while (!due.empty()) {
      auto entry = due.extract(due.begin());
      now = entry.key();
      entry.mapped().resume();
    }
  }
};

struct design {
  delay_queue time;
  int clock = 0, edges = 0;
  process_ref counter = std::make_shared<process_state>();
};

sim_process count_edge(design *top, process_ref self) { // expect: missing-co-return
  if (!self->killed)
    top->edges += top->clock;
#if BUG
#else
  co_return;
#endif
} // expect: missing-co-return

sim_process drive_clock(design *top) {
  for (int i = 0; i < 4; ++i) {
    co_await top->time.delay(5);
    top->clock ^= 1;
    count_edge(top, top->counter);
  }
}

int main() {
  design top;
  drive_clock(&top);
  top.time.run();
  insist(top.edges == 2);
}
