// An awaiter reports a stop to its promise, and the scope destroys the frame.
// The awaiter lives in that frame, and reads a member to pick who runs next.
#include "probe.h"
#include <coroutine>
#include <exception>
#include <utility>

struct Scope {
  std::coroutine_handle<> child;
  int stopped = 0;
  void child_stopped() {
    ++stopped;
    std::exchange(child, {}).destroy();
  }
};

struct Errand {
  struct promise_type {
    Scope *scope = nullptr;
    Errand get_return_object() {
      return {std::coroutine_handle<promise_type>::from_promise(*this)};
    }
    std::suspend_always initial_suspend() noexcept { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() { std::terminate(); }
    void on_stop() { scope->child_stopped(); }
  };
  std::coroutine_handle<promise_type> frame;

  void start_in(Scope &scope) && {
    frame.promise().scope = &scope;
    scope.child = frame;
    frame.resume();
  }
};

struct StopIf {
  bool requested;
  std::coroutine_handle<> next = std::noop_coroutine();

  bool await_ready() const { return !requested; }
  std::coroutine_handle<>
  await_suspend(std::coroutine_handle<Errand::promise_type> h) {
#if BUG
    h.promise().on_stop();
    return next;
#else
    auto successor = next;
    h.promise().on_stop();
    return successor;
#endif
  }
  void await_resume() const {}
};

Errand buy_bread(bool shop_closed, int &loaves) {
  co_await StopIf{shop_closed};
  ++loaves;
}

int main() {
  Scope scope;
  int loaves = 0;
  buy_bread(true, loaves).start_in(scope);
  insist(scope.stopped == 1 && loaves == 0);
}
