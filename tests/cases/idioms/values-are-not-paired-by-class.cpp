// Two containers of one plain class have no element in common.
#include "loom.h"
#include <vector>
struct Topic {
  int partitions = 0;
};
struct Broker {
  std::vector<Topic> live, snapshot;
  static loom::stray grow(loom::executor &loop, Topic &topic) {
    co_await loom::move_to{loop};
    ++topic.partitions;
  }
  void start(loom::executor &loop) {
    grow(loop, live.front());
    loop.submit([this] { snapshot.clear(); });
  }
};
