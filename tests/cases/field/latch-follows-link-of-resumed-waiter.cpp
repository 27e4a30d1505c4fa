// A latch keeps its waiters in a list that is threaded through their awaiters. It resumes one
// and then follows its link, but the awaiter was in a frame that has now finished.
#include "mini_coro.h"

class Latch {
public:
  struct Waiter {
    Latch &latch;
    Waiter *next = nullptr;
    std::coroutine_handle<> handle = {};
    bool await_ready() const { return latch.remaining == 0; }
    void await_suspend(std::coroutine_handle<> h) {
      handle = h;
      next = std::exchange(latch.head, this);
    }
    void await_resume() const {}
  };

  explicit Latch(int count) : remaining(count) {}
  Waiter operator co_await() { return {*this}; }
  void count_down() {
    if (--remaining > 0)
      return;
    Waiter *waiter = std::exchange(head, nullptr);
    while (waiter) {
#if BUG
      waiter->handle.resume(); // expect: awaiter-use-after-handoff
      waiter = waiter->next;   // expect: awaiter-use-after-handoff
#else
      Waiter *next = waiter->next;
      waiter->handle.resume();
      waiter = next;
#endif
    }
  }

private:
  int remaining;
  Waiter *head = nullptr;
};

struct Service {
  Latch warmed{2};
  int answered = 0;
  Task<> load_shard() {
    co_await yield();
    warmed.count_down();
  }
  Task<> answer() {
    co_await warmed;
    ++answered;
  }
};

int main() {
  Service service;
  spawn(service.answer());
  spawn(service.answer());
  spawn(service.load_shard());
  spawn(service.load_shard());
  run_all();
  check(service.answered == 2);
}
