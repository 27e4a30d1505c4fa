// A preemption point queues its own awaiter as the job that resumes the coroutine.
// The awaiter ends on resumption, but the stall reporter still reads the active job.
#include "tide.h"

struct time_slice {
  int used = 0;
  bool exhausted() { return ++used % 3 == 0; }
} slice;

#if BUG
struct yield_point final : tide::job {
  std::coroutine_handle<> paused;
  bool await_ready() const { return !slice.exhausted(); }
  template <typename P> void await_suspend(std::coroutine_handle<P> h) {
    paused = h;
    tide::core().push(this); // expect: awaiter-use-after-handoff
  }
  void await_resume() const {}
  void fire() noexcept override { paused.resume(); } // expect: awaiter-use-after-handoff
};
#else
struct yield_point {
  bool await_ready() const { return !slice.exhausted(); }
  template <typename P> void await_suspend(std::coroutine_handle<P> h) {
    tide::core().push(&h.promise());
  }
  void await_resume() const {}
};
#endif

struct maybe_yield {
  yield_point operator co_await() const { return {}; }
};

struct stall_reporter {
  int samples = 0;
  void sample() {
    if (tide::job *running = tide::core().active)
      samples += weigh(running->origin) > 0;
  }
};

tide::eventual<int> compact(std::vector<std::string> rows, stall_reporter &reporter) {
  int total = 0;
  for (auto &row : rows) {
    total += weigh(row);
    co_await maybe_yield();
    reporter.sample();
  }
  co_return total;
}

int main() {
  stall_reporter reporter;
  tide::finish(compact(std::vector<std::string>(5, long_word()), reporter));
  insist(reporter.samples > 0);
}
