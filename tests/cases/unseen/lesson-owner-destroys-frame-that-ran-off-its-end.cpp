// A routine's owner destroys the frame in its destructor, but the promise does
// not suspend at the end. A routine that is played through is freed twice.
#include "probe.h"
#include <coroutine>
#include <exception>
#include <utility>
#include <vector>

class Lesson {
public:
  struct promise_type {
    Lesson get_return_object() {
      return Lesson(std::coroutine_handle<promise_type>::from_promise(*this));
    }
    std::suspend_always initial_suspend() noexcept { return {}; }
#if BUG
    std::suspend_never final_suspend() noexcept { return {}; }
#else
    std::suspend_always final_suspend() noexcept { return {}; }
#endif
    void return_void() {}
    void unhandled_exception() { std::terminate(); }
  };

  Lesson(Lesson &&other) noexcept : frame(std::exchange(other.frame, {})) {}
  ~Lesson() {
    if (frame)
      frame.destroy();
  }
  void step() { frame.resume(); }

private:
  explicit Lesson(std::coroutine_handle<promise_type> h) : frame(h) {}
  std::coroutine_handle<promise_type> frame;
};

Lesson scales(std::vector<std::string> &played) {
  played.push_back("up");
  co_await std::suspend_always{};
  played.push_back("down");
}

int main() {
  std::vector<std::string> played;
  {
    Lesson lesson = scales(played);
    lesson.step();
    lesson.step();
  }
  insist(played.size() == 2);
}
