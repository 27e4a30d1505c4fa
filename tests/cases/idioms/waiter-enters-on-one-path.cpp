// A waiter's entry is gone once it is woken, in whatever form it was made.
#include "loom.h"
#include <memory>
#include <vector>
struct Baton {
  std::coroutine_handle<> waiter;
  void post() { std::exchange(waiter, {}).resume(); }
  bool await_ready() const { return false; }
  void await_suspend(std::coroutine_handle<> handle) { waiter = handle; }
  void await_resume() const {}
};
struct Limiter {
  std::deque<Baton *> queue;
  int free = 0;
  bool enter(Baton &baton) {
    if (free-- > 0)
      return true;
    queue.push_back(&baton);
    return false;
  }
  void leave() {
    Baton *next = queue.front();
    queue.pop_front();
    next->post();
  }
  loom::lazy<> waitsIfQueued() {
    Baton baton;
    if (!enter(baton))
      co_await baton;
  }
  loom::lazy<> leavesBeforeItWaits(bool closed) {
    Baton baton;
    queue.push_back(&baton); // expect: escaping-borrow
    if (closed)
      co_return;
    co_await baton;
  }
};

struct Batch {
  std::vector<Baton *> members;
};
struct Batcher {
  Batch *open = nullptr;
  Batch standing;
  void flush() {
    Batch *done = open;
    open = nullptr;
    for (Baton *each : done->members)
      each->post();
    delete done;
  }
  loom::lazy<> joinsTheOpenBatch() {
    Baton baton;
    open->members.push_back(&baton);
    co_await baton;
  }
  loom::lazy<> joinsOneThatStays() {
    Baton baton;
    standing.members.push_back(&baton); // expect: escaping-borrow
    co_await baton;
  }
};

struct Request {
  void *user_data;
};
loom::lazy<> isUserData(Request &request) {
  Baton baton;
  request.user_data = &baton;
  co_await baton;
}
loom::lazy<> isUserDataAndIsNotAwaited(Request &request, loom::executor &pool) {
  Baton baton;
  request.user_data = &baton; // expect: escaping-borrow
  co_await loom::move_to{pool};
}
