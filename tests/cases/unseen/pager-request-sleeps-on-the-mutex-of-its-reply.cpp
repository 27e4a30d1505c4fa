// A request checks for its reply under a mutex and waits without releasing it.
// The code that delivers the reply needs the same mutex.
#include "mini_coro.h"
#include <mutex>

struct Request {
  std::mutex mutex;
  bool done = false;
  std::coroutine_handle<> waiter;

  struct Parked : std::suspend_always {
    Request &request;
    void await_suspend(std::coroutine_handle<> h) { request.waiter = h; }
  };

  Task<> wait() {
    std::unique_lock lock(mutex);
    if (done)
      co_return;
#if !BUG
    lock.unlock();
#endif
    co_await Parked{{}, *this};
  }

  void finish() {
    std::unique_lock lock(mutex, std::try_to_lock);
    check(lock.owns_lock());
    done = true;
    auto next = std::exchange(waiter, {});
    lock.unlock();
    if (next)
      next.resume();
  }
};

int main() {
  Request request;
  auto waiting = start(request.wait());
  request.finish();
  sync_wait(std::move(waiting));
}
