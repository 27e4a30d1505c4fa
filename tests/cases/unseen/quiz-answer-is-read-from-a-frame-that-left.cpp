// An eager task frees its frame at the end when nobody waits for it yet.
// A cached answer returns at once, before the caller has had a chance to wait.
#include "mini_coro.h"

struct Answer {
  struct promise_type {
    int value = 0;
    std::coroutine_handle<> waiter;
    Answer get_return_object() {
      return {std::coroutine_handle<promise_type>::from_promise(*this)};
    }
    std::suspend_never initial_suspend() { return {}; }
    struct Last : std::suspend_always {
      std::coroutine_handle<>
      await_suspend(std::coroutine_handle<promise_type> h) noexcept {
        if (h.promise().waiter)
          return h.promise().waiter;
#if BUG
        h.destroy();
#endif
        return std::noop_coroutine();
      }
    };
    Last final_suspend() noexcept { return {}; }
    void return_value(int v) { value = v; }
    void unhandled_exception() { std::abort(); }
  };
  std::coroutine_handle<promise_type> frame;
  ~Answer() { frame.destroy(); }
  bool await_ready() { return frame.done(); }
  void await_suspend(std::coroutine_handle<> h) { frame.promise().waiter = h; }
  int await_resume() { return frame.promise().value; }
};

Answer ask(bool cached) {
  if (!cached)
    co_await yield();
  co_return 7;
}

Future<int> round_of_two() {
  int first = co_await ask(false);
  co_return first + co_await ask(true);
}

int main() { check(sync_wait(round_of_two()) == 14); }
