// A wait subscribes to a reading with a flag in its frame, and can be
// cancelled. The reading arrives after the cancelled wait has returned.
#include "tide.h"
#include <functional>

struct Reading {
  std::vector<std::function<void()>> subscribers;

  void subscribe(std::function<void()> f) {
    subscribers.push_back(std::move(f));
  }
  void arrive() {
    for (auto &f : subscribers)
      tide::soon(f);
  }
};

struct Flag {
  bool raised = false;
};

tide::eventual<bool> wait_for(Reading &reading, const bool &cancelled) {
#if BUG
  Flag flag;
  reading.subscribe([&flag] { flag.raised = true; });
#else
  auto shared = std::make_shared<Flag>();
  Flag &flag = *shared;
  reading.subscribe([shared] { shared->raised = true; });
#endif
  while (!flag.raised) {
    if (cancelled)
      co_return false;
    co_await tide::pause();
  }
  co_return true;
}

int main() {
  Reading heat;
  bool cancelled = false;
  auto waiting = wait_for(heat, cancelled);
  cancelled = true;
  insist(!tide::finish(std::move(waiting)));
  heat.arrive();
  tide::core().spin();
}
