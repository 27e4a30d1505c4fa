// The second coroutine to await a shared job is recorded as its waiter, but is
// told not to suspend. It runs to its end, and the job resumes it once more.
#include "loom.h"
#include <vector>

class Roast {
public:
  struct promise_type {
    std::vector<std::coroutine_handle<>> waiters;
    bool awaited = false;
    Roast get_return_object() { return Roast(Handle::from_promise(*this)); }
    std::suspend_never initial_suspend() noexcept { return {}; }
    auto final_suspend() noexcept {
      struct Serve : std::suspend_always {
        void await_suspend(Handle self) noexcept {
          for (auto waiter : std::exchange(self.promise().waiters, {}))
            waiter.resume();
        }
      };
      return Serve{};
    }
    void return_void() {}
    void unhandled_exception() { std::terminate(); }
  };
  using Handle = std::coroutine_handle<promise_type>;

  Roast(const Roast &) = delete;
  ~Roast() { frame.destroy(); }

  bool await_ready() const { return frame.done(); }
  bool await_suspend(std::coroutine_handle<> waiter) {
    auto &promise = frame.promise();
    promise.waiters.push_back(waiter);
#if BUG
    return !std::exchange(promise.awaited, true);
#else
    return true;
#endif
  }
  void await_resume() const {}

private:
  explicit Roast(Handle h) : frame(h) {}
  Handle frame;
};

Roast cook(loom::executor &oven) { co_await loom::move_to{oven}; }

loom::stray dine(Roast &roast, int &fed) {
  co_await roast;
  ++fed;
}

int main() {
  loom::event_queue oven;
  Roast roast = cook(oven);
  int fed = 0;
  dine(roast, fed);
  dine(roast, fed);
  oven.pump();
  insist(fed == 2);
}
