// A thread that a container makes runs its closure as any other does.
#include "loom.h"
#include <vector>
std::vector<std::thread> workers;
struct Hop : std::suspend_always {
  int hops = 0;
  void await_suspend(std::coroutine_handle<> waiter) {
    workers.emplace_back([waiter] { waiter.resume(); });
    ++hops; // expect: awaiter-use-after-handoff
  }
};
struct CarefulHop : std::suspend_always {
  int hops = 0;
  void await_suspend(std::coroutine_handle<> waiter) {
    ++hops;
    workers.emplace_back([waiter] { waiter.resume(); });
  }
};
loom::stray travel() {
  co_await Hop{};
  co_await CarefulHop{};
}
