// The coroutine runs to its end inside await_suspend.
#include "reactor.h"
using namespace rx;

struct Count : std::suspend_always {
  std::string label = text();
  void await_suspend(std::coroutine_handle<> self) {
#if BUG
    self.resume();
    read(label); // expect: awaiter-use-after-handoff
#else
    read(label);
    self.resume();
#endif
  }
};
Fire run() { co_await Count{}; }
int main() { run(); }
