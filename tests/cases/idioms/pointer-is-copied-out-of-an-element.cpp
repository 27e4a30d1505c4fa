// What a copy of an element points at is no part of the container.
#include "kit.h"
using namespace kit;
Handles loop;
struct Batch {
  std::vector<std::string> paths;
  const char *reason;
};
struct Sweeper {
  std::deque<Batch> queue;
  Detached sweep() {
    const Batch batch = std::move(queue.front());
    co_await Turn(loop);
    touch(batch.reason);
  }
  Detached peek() {
    const Batch &batch = queue.front(); // expect: unstable-borrow
    co_await Turn(loop);
    touch(batch.reason);
  }
  void on_timer() { sweep(); }
  void on_request() { peek(); }
  void on_reload() { queue.clear(); }
};
