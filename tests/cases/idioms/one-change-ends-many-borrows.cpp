// The borrows that one coroutine takes from a container, and one change ends, are one finding.
#include "tide.h"
#include <map>
struct Sink {
  int frames = 0;
  tide::eventual<> write() {
    co_await tide::pause();
    ++frames;
  }
};
tide::eventual<> drain(std::map<int, Sink> &sinks) {
  co_await sinks.at(1).write(); // expect: unstable-borrow
  co_await sinks.at(2).write();
}
tide::eventual<> close(std::map<int, Sink> &sinks) {
  co_await tide::pause();
  sinks.clear();
}
void both() {
  std::map<int, Sink> sinks;
  auto draining = drain(sinks), closing = close(sinks);
  tide::core().spin();
}
