// A stepped task does not suspend at its end, so its frame frees itself.
// The wrapper destroys the frame as well.
#include "probe.h"
#include <coroutine>

class Steps {
public:
  struct promise_type {
    Steps get_return_object() {
      return Steps(std::coroutine_handle<promise_type>::from_promise(*this));
    }
    std::suspend_always initial_suspend() { return {}; }
#if BUG
    std::suspend_never final_suspend() noexcept { return {}; }
#else
    std::suspend_always final_suspend() noexcept { return {}; }
#endif
    void return_void() {}
    void unhandled_exception() { std::abort(); }
  };
  Steps(const Steps &) = delete;
  ~Steps() { frame.destroy(); }
  void step() { frame.resume(); }

private:
  explicit Steps(std::coroutine_handle<> h) : frame(h) {}
  std::coroutine_handle<> frame;
};

Steps bar(int &clicks) {
  ++clicks;
  co_await std::suspend_always{};
  ++clicks;
}

int main() {
  int clicks = 0;
  Steps steps = bar(clicks);
  steps.step();
  steps.step();
  insist(clicks == 2);
}
