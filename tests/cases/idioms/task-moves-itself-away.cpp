// A task that is moved out of its place is not destroyed by emptying that place.
#include "loom.h"
#include <utility>
#include <vector>
loom::event_queue io;
struct Running {
  struct promise_type {
    Running get_return_object() {
      return {std::coroutine_handle<promise_type>::from_promise(*this)};
    }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<> frame;
  Running(std::coroutine_handle<> frame = {}) : frame(frame) {}
  Running(Running &&other) : frame(std::exchange(other.frame, {})) {}
  Running &operator=(Running other) {
    std::swap(frame, other.frame);
    return *this;
  }
  ~Running() {
    if (frame)
      frame.destroy();
  }
};
struct Actor {
  Running pending;
  std::vector<Running> finished;
  Running retires() {
    co_await loom::move_to{io};
    auto &own = pending;
    finished.push_back(std::move(own));
    own = {};
  }
  Running vanishes() {
    co_await loom::move_to{io};
    auto &own = pending;
    own = {};
  }
  void careful() { pending = retires(); }
  void careless() { pending = vanishes(); } // expect: destroy-while-running
};
