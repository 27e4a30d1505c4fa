// A counter that only the coroutine itself sets back cannot tell it of another's change.
#include "loom.h"
#include <vector>
loom::event_queue io;
struct Batcher {
  std::vector<int> queue;
  size_t read = 0;
  loom::stray write() {
    auto next = queue.begin(); // expect: unstable-borrow
    while (read < queue.size()) {
      insist(*next++);
      ++read;
      co_await loom::move_to{io};
    }
    queue.clear();
    read = 0;
  }
  void start() { write(); }
};
void enqueue_later(Batcher &batcher) {
  io.submit([&batcher] { batcher.queue.push_back(1); });
}
