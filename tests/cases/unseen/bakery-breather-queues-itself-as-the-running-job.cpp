// A pause queues its own awaiter, which the rota remembers as the running job.
// The awaiter ends with the co_await, and a later log line reads its label.
#include "mini_coro.h"
#include <deque>

struct Job {
  std::string label;
  std::coroutine_handle<> body;
};

struct Rota {
  std::deque<Job *> ready;
  Job *running = nullptr;
  int logged = 0;

  void drain() {
    while (!ready.empty()) {
      running = ready.front();
      ready.pop_front();
      running->body.resume();
    }
    running = nullptr;
  }
  void log() {
    if (running)
      logged += consume(running->label);
  }
};

struct Shift {
  struct promise_type : Job {
    Shift get_return_object() {
      label = make_text();
      body = std::coroutine_handle<promise_type>::from_promise(*this);
      return {};
    }
    std::suspend_never initial_suspend() noexcept { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() { std::abort(); }
  };
};

struct Breather : Job {
  Rota &rota;
  explicit Breather(Rota &owner) : rota(owner) {}
  bool await_ready() const noexcept { return false; }
  void await_suspend(std::coroutine_handle<Shift::promise_type> h) {
#if BUG
    label = h.promise().label;
    body = h;
    rota.ready.push_back(this);
#else
    rota.ready.push_back(&h.promise());
#endif
  }
  void await_resume() const noexcept {}
};

Shift bake(Rota &rota, int trays) {
  for (int tray = 0; tray < trays; ++tray) {
    co_await Breather(rota);
    rota.log();
  }
}

int main() {
  Rota rota;
  bake(rota, 3);
  rota.drain();
  check(rota.logged == 3 * consume(make_text()));
}
