// A coroutine owned by one loop keeps a timer of a second loop in its frame.
// The second loop is destroyed first, and the timer unregisters from it later.
#include "loom.h"
#include <memory>
#include <set>
#include <vector>

struct Loop {
  std::unique_ptr<std::set<const void *>> timers =
      std::make_unique<std::set<const void *>>();
  std::vector<loom::lazy<>> spawned;

  void spawn(loom::lazy<> work) {
    spawned.push_back(std::move(work));
    spawned.back().kick();
  }
};

class Timer {
  std::set<const void *> &service;
  std::coroutine_handle<> sleeper;

public:
  explicit Timer(Loop &loop) : service(*loop.timers) { service.insert(this); }
  Timer(const Timer &) = delete;
  ~Timer() { service.erase(this); }

  bool await_ready() const { return false; }
  void await_suspend(std::coroutine_handle<> h) { sleeper = h; }
  void await_resume() const {}
};

loom::lazy<> proof_dough(Loop &clock, bool &risen) {
  Timer timer(clock);
  co_await timer;
  risen = true;
}

int main() {
  bool risen = false;
  {
#if BUG
    Loop kitchen;
    Loop clock;
#else
    Loop clock;
    Loop kitchen;
#endif
    kitchen.spawn(proof_dough(clock, risen));
    insist(clock.timers->size() == 1);
  }
  insist(!risen);
}
