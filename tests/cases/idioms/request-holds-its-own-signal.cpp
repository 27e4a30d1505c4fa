// A request is queued, and awaits a signal of its own that the writer gives as it takes it out.
#include <array>
#include <memory>
#include <queue>
#include "loom.h"
struct Baton {
  std::coroutine_handle<> waiter;
  loom::lazy<> wait();
};
struct Request {
  int frame = 0;
  Baton written;
};
struct Session {
  std::array<std::queue<Request *>, 2> requests;
  Baton closed;
  void flush() {
    Request *next = requests[0].front();
    requests[0].pop();
    next->written.waiter.resume();
  }
  loom::lazy<> write() {
    auto request = std::make_unique<Request>();
    requests[0].push(request.get());
    co_await request->written.wait();
  }
  loom::lazy<> writeUntilClosed() {
    Request request;
    requests[1].push(&request); // expect: escaping-borrow
    co_await closed.wait();
  }
};
