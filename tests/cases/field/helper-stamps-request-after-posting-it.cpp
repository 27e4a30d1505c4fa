// await_suspend leaves the work to a helper, which posts the handle and then stamps the awaiter.
#include "loom.h"

struct Flush {
  std::coroutine_handle<> waiting{};
  int attempts = 0;

  bool await_ready() const { return false; }
  void await_suspend(std::coroutine_handle<> h) {
    waiting = h;
    dispatch(); // expect: awaiter-use-after-handoff
  }
  int await_resume() const { return attempts; }

  void dispatch() {
#if !BUG
    ++attempts;
#endif
    std::thread([this] { waiting.resume(); }).join();
#if BUG
    ++attempts; // expect: awaiter-use-after-handoff
#endif
  }
};

loom::stray commit(int &done) {
  co_await Flush{};
  ++done;
}

int main() {
  int done = 0;
  commit(done);
  insist(done == 1);
}
