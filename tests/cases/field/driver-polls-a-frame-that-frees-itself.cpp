// A driver resumes a script until it is done, but the frame does not stay for that question.
#include "probe.h"
#include <coroutine>

struct Script {
  struct promise_type {
    Script get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_always initial_suspend() { return {}; }
#if BUG
    std::suspend_never final_suspend() noexcept { return {}; }
#else
    std::suspend_always final_suspend() noexcept { return {}; }
#endif
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<> frame;
  bool over() const { return frame.done(); } // expect: resume-after-destroy
};

Script count(int &steps) {
  ++steps;
  co_await std::suspend_always{};
  ++steps;
}

int main() {
  int steps = 0;
  Script script = count(steps);
  while (!script.over())
    script.frame.resume();
#if !BUG
  script.frame.destroy();
#endif
  insist(steps == 2);
}
