// A turn of a loop may skip the start of a task. Its wait is none for the task of the next turn.
#include "mini_coro.h"
struct Bell : std::suspend_always {
  std::coroutine_handle<> waiter;
  void await_suspend(std::coroutine_handle<> handle) { waiter = handle; }
  void ring() { std::exchange(waiter, {}).resume(); }
};
bool coin();
Detached ring_later(Bell &bell) {
  co_await yield();
  bell.ring();
}
Task<> leaves_early() {
  for (;;) {
    Bell bell;
    if (coin())
      ring_later(bell); // expect: dangling-argument
    if (coin())
      co_return;
    co_await bell;
  }
}
Task<> always_waits() {
  for (;;) {
    Bell bell;
    if (coin())
      ring_later(bell);
    co_await bell;
    if (coin())
      co_return;
  }
}
Task<> leaves_the_last(int turns) {
  Bell bell;
  for (int turn = 0; turn < turns; ++turn) {
    co_await bell;
    ring_later(bell); // expect: escaping-borrow
  }
}
// So also for a task that changes a container, if it holds nothing in that.
std::vector<int> log_of_rings;
Detached ring_and_log(Bell &bell) {
  co_await yield();
  log_of_rings.push_back(1);
  bell.ring();
}
Task<> leaves_a_logger() {
  for (;;) {
    Bell bell;
    if (coin())
      ring_and_log(bell); // expect: dangling-argument
    if (coin())
      co_return;
    co_await bell;
  }
}
