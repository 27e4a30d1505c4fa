// detach() tells the frame to free itself at its end, and the task still destroys it.
#include "loom.h"

class Chore {
public:
  struct promise_type {
    bool unowned = false;
    struct Last : std::suspend_always {
      void await_suspend(std::coroutine_handle<promise_type> h) noexcept {
        if (h.promise().unowned)
          h.destroy();
      }
    };
    Chore get_return_object() { return Chore(Handle::from_promise(*this)); }
    std::suspend_never initial_suspend() { return {}; }
    Last final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() { std::terminate(); }
  };
  Chore(Chore &&other) : frame(std::exchange(other.frame, {})) {}
  ~Chore() {
    if (frame)
      frame.destroy();
  }
  void detach() { // expect: double-destroy
    frame.promise().unowned = true;
#if !BUG
    frame = {};
#endif
  }

private:
  using Handle = std::coroutine_handle<promise_type>;
  explicit Chore(Handle h) : frame(h) {}
  Handle frame;
};

Chore compact(loom::executor &loop) { co_await loom::move_to{loop}; }

int main() {
  loom::event_queue loop;
  Chore chore = compact(loop);
  chore.detach();
  loop.pump();
}
