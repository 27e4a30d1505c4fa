// An executor says that it did not take the handle, so the frame is still the awaiter's.
#include "kit.h"
struct Pool {
  std::deque<std::coroutine_handle<>> ready;
  bool offer(std::coroutine_handle<> waiter) {
    if (ready.size() > 9)
      return false;
    std::thread([waiter] { waiter.resume(); }).detach();
    return true;
  }
};
struct Refused : std::suspend_always {
  Pool *pool;
  int failures;
  bool await_suspend(std::coroutine_handle<> waiter) {
    bool taken = pool->offer(waiter);
    if (taken == false)
      ++failures;
    return true;
  }
};
struct Taken : std::suspend_always {
  Pool *pool;
  int successes;
  void await_suspend(std::coroutine_handle<> waiter) {
    if (pool->offer(waiter))
      ++successes; // expect: awaiter-use-after-handoff
  }
};
