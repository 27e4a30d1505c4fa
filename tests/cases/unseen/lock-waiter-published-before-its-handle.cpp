// A lock awaiter joins the wait list first and stores its coroutine handle afterwards.
// An unlock on another thread can take the waiter in between and resume a null handle.
#include "mini_coro.h"
#include <atomic>
#include <functional>

// Lets the test run another thread at the narrowest point.
static std::function<void()> after_enqueue = [] {};

class AsyncMutex {
public:
  struct Waiter {
    AsyncMutex &mutex;
    std::coroutine_handle<> handle = nullptr;
    Waiter *next = nullptr;

    bool await_ready() { return !mutex.held_.exchange(true); }
    void await_suspend(std::coroutine_handle<> h) {
#if BUG
      mutex.enqueue(this);
      handle = h;
#else
      handle = h;
      mutex.enqueue(this);
#endif
    }
    void await_resume() {}
  };

  Waiter lock() { return {*this}; }
  bool try_lock() { return !held_.exchange(true); }
  void unlock() {
    Waiter *first = waiters_.load();
    while (first && !waiters_.compare_exchange_weak(first, first->next)) {
    }
    if (first)
      first->handle.resume();
    else
      held_ = false;
  }

private:
  void enqueue(Waiter *waiter) {
    waiter->next = waiters_.load();
    while (!waiters_.compare_exchange_weak(waiter->next, waiter)) {
    }
    after_enqueue();
  }
  std::atomic<bool> held_ = false;
  std::atomic<Waiter *> waiters_ = nullptr;
};

static Detached deposit(AsyncMutex &mutex, int &balance) {
  co_await mutex.lock();
  balance += 5;
  mutex.unlock();
}

int main() {
  AsyncMutex mutex;
  int balance = 0;
  check(mutex.try_lock());
  after_enqueue = [&] { std::thread([&] { mutex.unlock(); }).join(); };
  deposit(mutex, balance);
  check(balance == 5);
}
