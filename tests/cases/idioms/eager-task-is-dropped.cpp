// An eager task that owns its frame, if only through a member, is cancelled when it is dropped.
#include "loom.h"
#include <list>
#include <memory>
std::list<std::coroutine_handle<>> armed;
struct Io : std::suspend_always {
  std::coroutine_handle<> waiter;
  ~Io() { armed.remove(waiter); }
  void await_suspend(std::coroutine_handle<> h) { armed.push_back(waiter = h); }
};
struct Promise {
  struct promise_type {
    Promise get_return_object() { return {Frame(std::coroutine_handle<promise_type>::from_promise(*this).address())}; }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
  struct Release {
    void operator()(void *frame) const { std::coroutine_handle<>::from_address(frame).destroy(); }
  };
  using Frame = std::unique_ptr<void, Release>;
  Frame frame;
};
int sent;
Promise send() {
  co_await Io{};
  ++sent;
}
Promise count() {
  ++sent;
  co_return;
}
Promise flush(bool empty) {
  if (empty)
    co_return;
  co_await Io{};
}
Promise close() {
  flush(false); // expect: unawaited-task
  count();
  send(); // expect: unawaited-task
  co_return;
}
