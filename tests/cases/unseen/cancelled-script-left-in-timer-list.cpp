// An actor's patrol script sleeps on a timer list, and stunning the actor drops the script.
// Its timer stays registered and later resumes the freed frame.
#include "loom.h"
#include <map>

class Timers {
public:
  struct Sleep {
    Timers &timers;
    int ticks;
    std::coroutine_handle<> sleeper = nullptr;

    bool await_ready() const { return ticks <= 0; }
    void await_suspend(std::coroutine_handle<> h) {
      sleeper = h;
      timers.due_.emplace(timers.now_ + ticks, h); // expect: resume-after-destroy
    }
    void await_resume() { sleeper = nullptr; }
#if BUG
    ~Sleep() = default;
#else
    ~Sleep() {
      if (sleeper)
        std::erase_if(timers.due_, [this](auto &timer) { return timer.second == sleeper; });
    }
#endif
  };

  Sleep after(int ticks) { return {*this, ticks}; }

  void advance() {
    ++now_;
    while (!due_.empty() && due_.begin()->first <= now_) {
      std::coroutine_handle<> h = due_.begin()->second;
      due_.erase(due_.begin());
      h.resume(); // expect: resume-after-destroy
    }
  }

private:
  std::multimap<int, std::coroutine_handle<>> due_;
  int now_ = 0;
};

class Guard {
public:
  void activate(Timers &timers) {
    script_ = patrol(timers);
    script_.kick();
  }
  void stun() { script_ = {}; } // expect: resume-after-destroy
  int steps = 0;

private:
  loom::lazy<> patrol(Timers &timers) {
    for (;;) {
      co_await timers.after(2);
      ++steps;
    }
  }
  loom::lazy<> script_;
};

int main() {
  Timers timers;
  Guard guard;
  guard.activate(timers);
  for (int frame = 0; frame < 8; ++frame) {
    if (frame == 3)
      guard.stun();
    timers.advance();
  }
  insist(guard.steps == 1);
}
