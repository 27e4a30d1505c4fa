// Safe: the holder destroys the frame only if that was not told to free itself.
#include "loom.h"
loom::event_queue io;
struct Holder {
  std::coroutine_handle<> frame;
  bool owns;
  ~Holder() {
    if (frame && owns)
      frame.destroy();
  }
};
struct Job {
  struct promise_type {
    Job get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<> frame;
  void start() { Holder{std::exchange(frame, {}), false}.frame.resume(); }
};
Job hop() { co_await loom::move_to{io}; }
void fire() { hop().start(); }
