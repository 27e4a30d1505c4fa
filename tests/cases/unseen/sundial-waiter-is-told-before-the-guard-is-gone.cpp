// A task wakes its waiter from return_void, while its locals are still alive.
// The waiter destroys the task, whose frame is still running.
#include "mini_coro.h"

struct Action {
  struct promise_type {
    std::coroutine_handle<> waiter = std::noop_coroutine();
    Action get_return_object() {
      return {std::coroutine_handle<promise_type>::from_promise(*this)};
    }
    std::suspend_never initial_suspend() { return {}; }
#if BUG
    void return_void() { waiter.resume(); }
    std::suspend_always final_suspend() noexcept { return {}; }
#else
    void return_void() {}
    struct Wake : std::suspend_always {
      std::coroutine_handle<>
      await_suspend(std::coroutine_handle<promise_type> h) noexcept {
        return h.promise().waiter;
      }
    };
    Wake final_suspend() noexcept { return {}; }
#endif
    void unhandled_exception() { std::abort(); }
  };
  std::coroutine_handle<promise_type> frame;
  ~Action() { frame.destroy(); }
  bool await_ready() { return frame.done(); }
  void await_suspend(std::coroutine_handle<> h) { frame.promise().waiter = h; }
  void await_resume() {}
};

Action measure(int &shadow) {
  std::string notes = make_text();
  co_await yield();
  shadow = consume(notes);
  co_return;
}

Future<int> noon() {
  int shadow = 0;
  co_await measure(shadow);
  co_return shadow;
}

int main() { check(sync_wait(noon()) > 0); }
