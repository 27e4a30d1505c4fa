// Starting an animation destroys the previous one while it waits for the next frame.
// Its handle stays on the clock's list and is resumed after the frame was freed.
#include "loom.h"
#include <algorithm>
#include <deque>

class FrameClock {
public:
  struct Next {
    FrameClock &clock;
    std::coroutine_handle<> waiting = nullptr;
    bool await_ready() const { return false; }
    void await_suspend(std::coroutine_handle<> h) { clock.waiters_.push_back(waiting = h); }
    void await_resume() { waiting = nullptr; }
#if !BUG
    ~Next() {
      if (waiting)
        std::erase(clock.waiters_, waiting);
    }
#endif
  };
  Next next() { return {*this}; }

  void advance() {
    for (size_t due = waiters_.size(); due > 0 && !waiters_.empty(); --due) {
      auto h = waiters_.front();
      waiters_.pop_front();
      h.resume();
    }
  }

private:
  std::deque<std::coroutine_handle<>> waiters_;
};

class Slider {
public:
  explicit Slider(FrameClock &clock) : clock_(clock) {}
  void slide_to(int target) {
    animation_ = animate(target);
    animation_.kick();
  }
  int position = 0;

private:
  loom::lazy<> animate(int target) {
    while (position != target) {
      co_await clock_.next();
      position += position < target ? 1 : -1;
    }
  }
  FrameClock &clock_;
  loom::lazy<> animation_;
};

int main() {
  FrameClock clock;
  Slider slider(clock);
  slider.slide_to(5);
  clock.advance();
  slider.slide_to(0);
  clock.advance();
  insist(slider.position == 0);
}
