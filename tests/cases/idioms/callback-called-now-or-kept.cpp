// A callee that calls a callback at once on one path still keeps it on another.
#include "loom.h"
struct Pool {
  bool hasFree = false;
  std::deque<std::function<void()>> waiting;
  void lease(const std::function<void()> &ready) {
    if (hasFree)
      ready();
    else
      waiting.push_back(ready);
  }
  void giveBack() {
    auto next = std::move(waiting.front());
    waiting.pop_front();
    next();
  }
};
struct BorrowsHandle : std::suspend_always {
  Pool &pool;
  void await_suspend(std::coroutine_handle<> handle) {
    pool.lease([&handle] { handle.resume(); }); // expect: escaping-borrow
  }
};
struct CopiesHandle : std::suspend_always {
  Pool &pool;
  void await_suspend(std::coroutine_handle<> handle) {
    pool.lease([handle] { handle.resume(); });
  }
};
loom::lazy<> leaseTwice(Pool &pool) {
  co_await BorrowsHandle{{}, pool};
  co_await CopiesHandle{{}, pool};
}
