// A yield awaiter queues itself as a job and resumes the coroutine when it is fired.
// The awaiter dies on resumption, but the reactor still names it as the active job for traces.
#include "tide.h"

struct time_slice {
  int budget = 2;
  bool used_up() {
    if (--budget > 0)
      return false;
    budget = 2;
    return true;
  }
};

#if BUG
class maybe_yield final : tide::job {
  time_slice &slice;
  tide::job *parent = nullptr;
  void fire() noexcept override { parent->fire(); } // expect: awaiter-use-after-handoff

public:
  explicit maybe_yield(time_slice &s) : slice(s) {}
  bool await_ready() { return !slice.used_up(); }
  template <typename P> void await_suspend(std::coroutine_handle<P> h) {
    parent = &h.promise();
    tide::core().push(this); // expect: awaiter-use-after-handoff
  }
  void await_resume() {}
};
#else
class maybe_yield final {
  time_slice &slice;

public:
  explicit maybe_yield(time_slice &s) : slice(s) {}
  bool await_ready() { return !slice.used_up(); }
  template <typename P> void await_suspend(std::coroutine_handle<P> h) { tide::core().push(&h.promise()); }
  void await_resume() {}
};
#endif

int current_trace() {
  tide::job *running = tide::core().active;
  return running ? weigh(running->origin) : 0;
}

tide::eventual<int> compact(std::vector<int> row_sizes) {
  time_slice slice;
  int warnings = 0;
  for (int size : row_sizes) {
    co_await maybe_yield(slice);
    if (size > 1000 && current_trace() > 0)
      ++warnings;
  }
  co_return warnings;
}

int main() { insist(tide::finish(compact({10, 5000, 20, 30})) == 1); }
