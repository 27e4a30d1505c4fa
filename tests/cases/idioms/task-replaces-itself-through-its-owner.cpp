// A task that is resumed by hand, and gives its holder another task, destroys the frame that it runs in.
#include <coroutine>
#include <utility>
struct Behaviour {
  struct promise_type {
    Behaviour get_return_object() { return Behaviour(std::coroutine_handle<promise_type>::from_promise(*this)); }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
  explicit Behaviour(std::coroutine_handle<> own = {}) : frame(own) {}
  Behaviour(Behaviour &&other) : frame(std::exchange(other.frame, {})) {}
  Behaviour &operator=(Behaviour &&other) {
    if (frame)
      frame.destroy();
    frame = std::exchange(other.frame, {});
    return *this;
  }
  ~Behaviour() { if (frame) frame.destroy(); }
  std::coroutine_handle<> frame;
};
struct Guard {
  Behaviour current, next;
  Behaviour attack() { co_return; }
  Behaviour hasty() { current = attack(); co_await std::suspend_always{}; }
  Behaviour patient() { next = attack(); co_await std::suspend_always{}; }
  void think() { current.frame.resume(); }
};
void replaces() { Guard guard; guard.current = guard.hasty(); guard.think(); } // expect: destroy-while-running
void queues() { Guard guard; guard.current = guard.patient(); guard.think(); }
