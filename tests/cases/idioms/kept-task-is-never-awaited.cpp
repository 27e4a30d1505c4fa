// A running task in a member is joined only if some code reads that member.
#include "tide.h"
using tide::eventual;
struct Poller {
  int level = 0;
  std::optional<eventual<>> updater;
  eventual<> poll() {
    co_await tide::pause();
    ++level;
  }
  void start() { updater = poll(); } // expect: dangling-argument
};
struct JoinedPoller {
  int level = 0;
  std::optional<eventual<>> updater;
  eventual<> poll() {
    co_await tide::pause();
    ++level;
  }
  void start() { updater = poll(); }
  eventual<> stop() { co_await std::move(*updater); }
};
struct Node {
  std::unique_ptr<Poller> levels;
  std::unique_ptr<JoinedPoller> joined;
  eventual<> stop() {
    co_await joined->stop();
    joined.reset();
    levels.reset();
  }
};
