// The scheduler is in another unit, so only its model says that it names the job that runs.
#include "loom.h"
namespace seastar {
struct task { virtual void run_and_dispose() = 0; };
struct continuation : task { void run_and_dispose() override = 0; };
void schedule(task *);
void make_current(task *);
}
struct Yield : seastar::continuation, std::suspend_always {
  std::coroutine_handle<> waiter;
  void await_suspend(std::coroutine_handle<> handle) {
    waiter = handle;
    seastar::schedule(this); // expect: escaping-borrow
  }
  void goOn() { waiter.resume(); }
  void run_and_dispose() override { goOn(); }
};
struct YieldAndStepAside : seastar::continuation, std::suspend_always {
  std::coroutine_handle<> waiter;
  seastar::task *next = nullptr;
  void await_suspend(std::coroutine_handle<> handle) {
    waiter = handle;
    seastar::schedule(this);
  }
  void goOn() {
    seastar::make_current(next);
    waiter.resume();
  }
  void run_and_dispose() override { goOn(); }
};
loom::lazy<> yieldTwice() {
  co_await Yield{};
  co_await YieldAndStepAside{};
}
