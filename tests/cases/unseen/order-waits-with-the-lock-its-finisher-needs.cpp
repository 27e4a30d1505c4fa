// A wait takes the order's lock to test for completion, and suspends with it.
// The thread that finishes the order cannot get the lock to wake the waiter.
#include "loom.h"
#include <chrono>
#include <mutex>

class Order {
  std::timed_mutex mutex;
  std::optional<int> status;
  std::coroutine_handle<> completion;

  struct Park : std::suspend_always {
    Order &order;
    std::unique_lock<std::timed_mutex> *release;
    void await_suspend(std::coroutine_handle<> h) {
      order.completion = h;
      if (release)
        release->release()->unlock();
    }
  };

public:
  loom::lazy<int> wait() {
    std::unique_lock lock(mutex);
    if (status)
      co_return *status;
#if BUG
    co_await Park{{}, *this, nullptr};
#else
    co_await Park{{}, *this, &lock};
#endif
    co_return *status;
  }

  void finish(int code) {
    std::unique_lock lock(mutex, std::chrono::milliseconds(100));
    insist(lock.owns_lock());
    status = code;
    auto waiter = std::exchange(completion, {});
    lock.unlock();
    if (waiter)
      waiter.resume();
  }
};

loom::stray customer(Order &order, int &code) { code = co_await order.wait(); }

int main() {
  Order order;
  int code = 0;
  customer(order, code);
  std::thread([&] { order.finish(200); }).join();
  insist(code == 200);
}
