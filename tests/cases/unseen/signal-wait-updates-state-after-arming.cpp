// An awaiter arms a pool wait on a signal and then marks itself as pending.
// If the signal is already set, a pool thread finishes the coroutine before that mark.
#include "probe.h"
#include <atomic>
#include <coroutine>
#include <thread>

struct background {
  struct promise_type {
    background get_return_object() { return {}; }
    std::suspend_never initial_suspend() noexcept { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() { std::abort(); }
  };
};

struct os_signal {
  bool set = false;
  void (*callback)(void *) = nullptr;
  void *context = nullptr;
};

// The join stands for a pool thread that wins the race.
void pool_wait(os_signal &signal, void (*callback)(void *), void *context) {
  if (signal.set) {
    std::thread(callback, context).join();
    return;
  }
  signal.callback = callback;
  signal.context = context;
}

class signal_awaiter {
  enum class phase { idle, pending, cancelled };
  os_signal &signal;
  std::coroutine_handle<> waiting;
  std::atomic<phase> state{phase::idle};

  static void on_signal(void *context) { static_cast<signal_awaiter *>(context)->waiting(); }

  void arm() {
    phase expected = phase::idle;
#if BUG
    pool_wait(signal, on_signal, this);
    insist(state.compare_exchange_strong(expected, phase::pending)); // expect: awaiter-use-after-handoff
#else
    insist(state.compare_exchange_strong(expected, phase::pending));
    pool_wait(signal, on_signal, this);
#endif
  }

public:
  explicit signal_awaiter(os_signal &s) : signal(s) {}
  bool await_ready() const { return false; }
  void await_suspend(std::coroutine_handle<> h) {
    waiting = h;
    arm(); // expect: awaiter-use-after-handoff
  }
  bool await_resume() { return state.exchange(phase::idle) != phase::cancelled; }
};

background watch_child(os_signal &exited, int &reaped) {
  if (co_await signal_awaiter(exited))
    ++reaped;
}

int main() {
  os_signal exited{true};
  int reaped = 0;
  watch_child(exited, reaped);
  insist(reaped == 1);
}
