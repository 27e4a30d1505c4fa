// An awaiter arms a pool wait in a helper, and then records that it is pending.
// With the flag already raised, the pool has finished the coroutine by then.
#include "loom.h"
#include <atomic>

struct Flag {
  bool raised = false;
  void (*callback)(void *) = nullptr;
  void *context = nullptr;

  void watch(void (*call)(void *), void *with) {
    callback = call;
    context = with;
    if (raised)
      std::thread(callback, context).join();
  }
};

class OnFlag {
  enum class State { idle, pending, cancelled };
  Flag &flag;
  std::atomic<State> state = State::idle;
  std::coroutine_handle<> waiter;

  static void fired(void *context) {
    static_cast<OnFlag *>(context)->waiter.resume();
  }
  void arm() {
    State expected = State::idle;
#if BUG
    flag.watch(fired, this);
    state.compare_exchange_strong(expected, State::pending);
#else
    state.compare_exchange_strong(expected, State::pending);
    flag.watch(fired, this);
#endif
  }

public:
  explicit OnFlag(Flag &flag) : flag(flag) {}
  bool await_ready() const { return false; }
  void await_suspend(std::coroutine_handle<> h) {
    waiter = h;
    arm();
  }
  bool await_resume() {
    return state.exchange(State::idle) != State::cancelled;
  }
};

loom::stray watch_buoy(Flag &flag, bool &seen) { seen = co_await OnFlag(flag); }

int main() {
  Flag flag;
  flag.raised = true;
  bool seen = false;
  watch_buoy(flag, seen);
  insist(seen);
}
