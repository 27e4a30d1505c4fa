// An awaiter that resumes in place when it is refused does not deepen a loop.
#include "kit.h"
using namespace kit;
bool try_post(std::coroutine_handle<> waiter);
void post(std::coroutine_handle<> waiter);
bool has_input();
struct FallsBack : std::suspend_always {
  void await_suspend(std::coroutine_handle<> waiter) {
    if (!try_post(waiter))
      waiter.resume();
  }
};
struct GoesOnIfReady : std::suspend_always {
  void await_suspend(std::coroutine_handle<> waiter) {
    if (has_input())
      waiter.resume();
    else
      post(waiter);
  }
};
Lazy yields() {
  for (;;)
    co_await FallsBack{};
}
Lazy reads() {
  for (;;)
    co_await GoesOnIfReady{}; // expect: unbounded-resume
}
