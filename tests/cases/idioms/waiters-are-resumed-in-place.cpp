// A resumed coroutine that waits again adds to the list over which its waker is walking.
#include "loom.h"
#include <vector>
using Waiters = std::vector<std::coroutine_handle<>>;

struct Bell : std::suspend_always {
  Waiters waiters;
  void await_suspend(std::coroutine_handle<> h) { waiters.push_back(h); }
  void ring() {
    for (auto each : waiters) // expect: unstable-borrow
      each.resume();
    waiters.clear();
  }
};
struct CarefulBell : std::suspend_always {
  Waiters waiters;
  void await_suspend(std::coroutine_handle<> h) { waiters.push_back(h); }
  void ring() {
    for (auto each : std::exchange(waiters, {}))
      each.resume();
  }
};
struct Latch : std::suspend_always {
  Waiters waiters;
  bool open = false;
  bool await_ready() const { return open; }
  void await_suspend(std::coroutine_handle<> h) { waiters.push_back(h); }
  void release() {
    open = true;
    for (auto each : waiters)
      each.resume();
  }
};

template <typename Signal> loom::stray listen(Signal &signal) {
  for (int turn = 0; turn < 3; ++turn)
    co_await signal;
}
void listenToAll(Bell &bell, CarefulBell &careful, Latch &latch) {
  listen(bell);
  listen(careful);
  listen(latch);
}
