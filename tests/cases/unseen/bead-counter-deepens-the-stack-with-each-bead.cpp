// A task starts its child with resume, and the child resumes it in turn.
// A long loop of children that finish at once never unwinds the stack.
#include "probe.h"
#include <coroutine>

struct Step {
  struct promise_type {
    std::coroutine_handle<> caller = std::noop_coroutine();
    Step get_return_object() {
      return {std::coroutine_handle<promise_type>::from_promise(*this)};
    }
    std::suspend_always initial_suspend() { return {}; }
    struct Back : std::suspend_always {
#if BUG
      void await_suspend(std::coroutine_handle<promise_type> h) noexcept {
        h.promise().caller.resume();
      }
#else
      std::coroutine_handle<>
      await_suspend(std::coroutine_handle<promise_type> h) noexcept {
        return h.promise().caller;
      }
#endif
    };
    Back final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() { std::abort(); }
  };
  std::coroutine_handle<promise_type> frame;
  ~Step() { frame.destroy(); }
  bool await_ready() { return false; }
  auto await_suspend(std::coroutine_handle<> h) {
    frame.promise().caller = h;
#if BUG
    frame.resume();
#else
    return frame;
#endif
  }
  void await_resume() {}
};

Step thread_bead(int &beads) {
  ++beads;
  co_return;
}

Step necklace(int &beads) {
  for (int i = 0; i < 300000; ++i)
    co_await thread_bead(beads);
}

int main() {
  int beads = 0;
  Step all = necklace(beads);
  all.frame.resume();
  insist(beads == 300000);
}
