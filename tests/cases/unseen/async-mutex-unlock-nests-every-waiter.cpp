// Unlocking an async mutex resumes the next waiter inline, and that waiter unlocks in turn.
// With a long queue of short critical sections, the calls nest until the stack runs out.
#include "loom.h"

class async_mutex {
  bool locked = false;
  std::deque<std::coroutine_handle<>> waiters;
  loom::executor &loop;

public:
  explicit async_mutex(loom::executor &e) : loop(e) {}

  class holder {
    async_mutex *owner;

  public:
    explicit holder(async_mutex &m) : owner(&m) {}
    holder(const holder &) = delete;
    ~holder() { owner->unlock(); }
  };
  struct acquire {
    async_mutex &mutex;
    bool await_ready() { return !std::exchange(mutex.locked, true); }
    void await_suspend(std::coroutine_handle<> h) { mutex.waiters.push_back(h); }
    holder await_resume() { return holder(mutex); }
  };
  acquire scoped_lock() { return {*this}; }

  void unlock() {
    if (waiters.empty()) {
      locked = false;
      return;
    }
    auto next = waiters.front();
    waiters.pop_front();
#if BUG
    next.resume(); // expect: unbounded-resume
#else
    loop.submit([next] { next.resume(); });
#endif
  }
};

struct counter_service {
  loom::executor &loop;
  async_mutex mutex{loop};
  int hits = 0;

  loom::stray snapshot() {
    auto lock = co_await mutex.scoped_lock();
    co_await loom::move_to{loop};
  }
  loom::stray hit() {
    auto lock = co_await mutex.scoped_lock();
    ++hits;
  }
};

int main() {
  loom::event_queue loop;
  counter_service service{loop};
  service.snapshot();
  for (int i = 0; i < 150000; ++i)
    service.hit();
  loop.pump();
  insist(service.hits == 150000);
}
