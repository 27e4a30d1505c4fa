// A delay awaiter arms its timer and then builds its stop callback inside itself.
// The timer thread can finish the coroutine first, which frees the awaiter.
#include "mini_coro.h"
#include <atomic>
#include <functional>
#include <stop_token>

struct TimerService {
  // A timer that is already due fires on the timer thread before this returns.
  void arm(int ticks, std::function<void()> expired) {
    if (ticks == 0)
      std::thread(std::move(expired)).join();
    else
      later.push_back(std::move(expired));
  }
  std::vector<std::function<void()>> later;
};

class Delay {
  struct OnStop {
    std::atomic<bool> *flag;
    void operator()() const { *flag = true; }
  };

public:
  Delay(TimerService &timers, int ticks, std::stop_token token)
      : timers_(timers), ticks_(ticks), token_(std::move(token)) {}

  bool await_ready() const { return token_.stop_requested(); }
  void await_suspend(std::coroutine_handle<> h) {
#if BUG
    timers_.arm(ticks_, [h] { h.resume(); });
    hook_.emplace(token_, OnStop{&stopped_});
#else
    hook_.emplace(token_, OnStop{&stopped_});
    timers_.arm(ticks_, [h] { h.resume(); });
#endif
  }
  bool await_resume() const { return !stopped_; }

private:
  TimerService &timers_;
  int ticks_;
  std::stop_token token_;
  std::atomic<bool> stopped_ = false;
  std::optional<std::stop_callback<OnStop>> hook_;
};

static Detached retry_after(TimerService &timers, int ticks, std::stop_token token, int &tries) {
  if (co_await Delay(timers, ticks, token))
    ++tries;
}

int main() {
  TimerService timers;
  std::stop_source stop;
  int tries = 0;
  retry_after(timers, 0, stop.get_token(), tries);
  check(tries == 1);
}
