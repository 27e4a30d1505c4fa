// A task keeps its result in shared state and frees its own frame when it ends.
// The final awaiter lives in that frame, and reads the continuation after freeing it.
#include "loom.h"
#include <memory>

class transfer_to {
  std::coroutine_handle<> next;

public:
  explicit transfer_to(std::coroutine_handle<> n) : next(n ? n : std::noop_coroutine()) {}
  bool await_ready() const noexcept { return false; }
  std::coroutine_handle<> await_suspend(std::coroutine_handle<> self) const noexcept {
#if BUG
    self.destroy();
    return next; // expect: awaiter-use-after-handoff
#else
    std::coroutine_handle<> target = next;
    self.destroy();
    return target;
#endif
  }
  void await_resume() const noexcept {}
};

template <typename T> struct task_state {
  std::optional<T> value;
  std::coroutine_handle<> continuation;
  std::coroutine_handle<> mark_ready() { return std::exchange(continuation, {}); }
};

template <typename T> struct hot_task {
  std::shared_ptr<task_state<T>> state;
  struct promise_type {
    std::shared_ptr<task_state<T>> state = std::make_shared<task_state<T>>();
    hot_task get_return_object() { return {state}; }
    std::suspend_never initial_suspend() noexcept { return {}; }
    transfer_to final_suspend() noexcept { return transfer_to(state->mark_ready()); }
    void return_value(T v) { state->value = std::move(v); }
    void unhandled_exception() { std::terminate(); }
  };
  bool await_ready() const { return state->value.has_value(); }
  void await_suspend(std::coroutine_handle<> h) { state->continuation = h; }
  T await_resume() { return std::move(*state->value); }
};

hot_task<std::string> load_profile(loom::executor &loop) {
  co_await loom::move_to{loop};
  co_return long_word();
}

loom::lazy<> sign_in(loom::executor &loop, int &shown) { shown = weigh(co_await load_profile(loop)); }

int main() {
  loom::event_queue loop;
  int shown = 0;
  loom::launch(loop, sign_in(loop, shown));
  loop.pump();
  insist(shown == weigh(long_word()));
}
