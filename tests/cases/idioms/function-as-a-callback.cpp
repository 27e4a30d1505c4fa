// A callback that returns nothing drops its task: a lazy one never runs, and an eager one is cut off.
#include "loom.h"
loom::event_queue io;
loom::lazy<> refresh() { co_return; }
loom::stray refreshNow() { co_return; }
struct Cache {
  loom::lazy<> evict() { co_return; }
};
void post(Cache &cache) {
  io.submit(refresh);                          // expect: unawaited-task
  io.submit(std::bind(&Cache::evict, &cache)); // expect: unawaited-task
  io.submit(refreshNow);
}

struct Owning {
  struct promise_type {
    Owning get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<> frame;
  ~Owning() { frame.destroy(); }
};
void postEager() {
  io.submit([]() -> Owning { co_await loom::move_to{io}; }); // expect: resume-after-destroy
  io.submit([]() -> Owning { co_return; });
}
