// A factory gives the scheduler a task's handle, and the task destroys the frame on the way out.
#include "loom.h"

class Step {
public:
  struct promise_type {
    Step get_return_object() {
      return Step(std::coroutine_handle<promise_type>::from_promise(*this));
    }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() { std::terminate(); }
  };
  Step(Step &&other) : frame(std::exchange(other.frame, {})) {}
  ~Step() {
    if (frame)
      frame.destroy();
  }
  std::coroutine_handle<> handle() const { return frame; }
  std::coroutine_handle<> release() { return std::exchange(frame, {}); }

private:
  explicit Step(std::coroutine_handle<> h) : frame(h) {}
  std::coroutine_handle<> frame;
};

Step count(int &total) {
  ++total;
  co_return;
}

std::coroutine_handle<> prepare(int &total) {
  Step step = count(total); // expect: resume-after-destroy
#if BUG
  return step.handle();
#else
  return step.release();
#endif
}

int main() {
  int total = 0;
  std::coroutine_handle<> next = prepare(total);
  next.resume();
  next.destroy();
  insist(total == 1);
}
