// A final awaiter reads the promise that it has just destroyed.
#include "reactor.h"
using namespace rx;

struct Once {
  struct promise_type;
  struct End : std::suspend_always {
    std::coroutine_handle<> await_suspend(std::coroutine_handle<promise_type> self) noexcept;
  };
  struct promise_type {
    std::coroutine_handle<> next = std::noop_coroutine();
    Once get_return_object() { return {}; }
    std::suspend_never initial_suspend() { return {}; }
    End final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
};
std::coroutine_handle<> Once::End::await_suspend(std::coroutine_handle<promise_type> self) noexcept {
#if BUG
  auto &next = self.promise().next;
#else
  auto next = self.promise().next;
#endif
  self.destroy();
  return next; // expect: awaiter-use-after-handoff
}
Once run() { co_return; }
int main() { run(); }
