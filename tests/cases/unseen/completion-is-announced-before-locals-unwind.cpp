// A promise resumes its waiter from return_void, before the locals are
// destroyed. The waiter frees the meter that a local guard still has to update.
#include "loom.h"
#include <memory>

struct Action {
  struct State {
    std::coroutine_handle<> waiter;
    bool done = false;
    void complete() {
      done = true;
      if (waiter)
        waiter.resume();
    }
  };
  struct promise_type {
    std::shared_ptr<State> state = std::make_shared<State>();
    Action get_return_object() { return {state}; }
    std::suspend_never initial_suspend() noexcept { return {}; }
#if BUG
    void return_void() { state->complete(); }
    std::suspend_never final_suspend() noexcept { return {}; }
#else
    void return_void() {}
    std::suspend_never final_suspend() noexcept {
      state->complete();
      return {};
    }
#endif
    void unhandled_exception() { std::terminate(); }
  };
  std::shared_ptr<State> state;
  bool await_ready() const { return state->done; }
  void await_suspend(std::coroutine_handle<> h) { state->waiter = h; }
  void await_resume() const {}
};

struct Meter {
  int running = 0;
};

Action wash(loom::executor &drum, Meter &meter) {
  ++meter.running;
  loom::at_exit leave{[&] { --meter.running; }};
  co_await loom::move_to{drum};
  co_return;
}

loom::stray laundry(loom::executor &drum, bool &finished) {
  auto meter = std::make_unique<Meter>();
  co_await wash(drum, *meter);
  finished = true;
}

int main() {
  loom::event_queue drum;
  bool finished = false;
  laundry(drum, finished);
  drum.pump();
  insist(finished);
}
