// A blocking helper signals that it is done from inside its coroutine's body.
// The waiting thread destroys the frame while the worker still runs in it.
#include "loom.h"
#include <semaphore>

struct Latch {
  std::binary_semaphore raised{0}, seen{0};
  // The handshake pins down one schedule: the waiter runs first.
  void raise() {
    raised.release();
    seen.acquire();
  }
};

struct Driver {
  struct promise_type {
    Latch &latch;
    template <typename... A> promise_type(Latch &l, A &...) : latch(l) {}
    Driver get_return_object() {
      return {std::coroutine_handle<promise_type>::from_promise(*this)};
    }
    std::suspend_never initial_suspend() noexcept { return {}; }
    auto final_suspend() noexcept {
      struct Last : std::suspend_always {
        void await_suspend(std::coroutine_handle<promise_type> h) noexcept {
#if !BUG
          h.promise().latch.raise();
#endif
        }
      };
      return Last{};
    }
    void return_void() {}
    void unhandled_exception() { std::terminate(); }
  };
  std::coroutine_handle<promise_type> frame;
};

Driver drive(Latch &latch, loom::lazy<int> &work, int &result) {
  result = co_await work;
#if BUG
  latch.raise();
#endif
}

int blocking_get(Latch &latch, loom::lazy<int> work) {
  int result = 0;
  Driver driver = drive(latch, work, result);
  latch.raised.acquire();
  driver.frame.destroy();
  latch.seen.release();
  return result;
}

loom::lazy<int> count_sheep(loom::executor &worker) {
  co_await loom::move_to{worker};
  co_return 99;
}

int main() {
  Latch latch;
  loom::side_thread worker;
  insist(blocking_get(latch, count_sheep(worker)) == 99);
}
