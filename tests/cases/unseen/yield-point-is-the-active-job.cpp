// A yield awaiter queues itself as a job, and the reactor records it as the active one.
// The awaiter ends when the coroutine resumes, so a later trace reads a dead job.
#include "tide.h"
#include <string>

#if BUG
struct Breathe final : tide::job {
  std::coroutine_handle<> parent;
  bool await_ready() const { return false; }
  template <typename P> void await_suspend(std::coroutine_handle<P> h) {
    parent = h;
    tide::core().push(this);
  }
  void await_resume() const {}
  void fire() noexcept override { parent.resume(); }
};
#else
struct Breathe {
  bool await_ready() const { return false; }
  template <typename P> void await_suspend(std::coroutine_handle<P> h) {
    tide::core().push(&h.promise());
  }
  void await_resume() const {}
};
#endif

static std::vector<std::string> warnings;

static void warn_with_trace(const std::string &text) {
  tide::job *active = tide::core().active;
  warnings.push_back(active ? text + " in " + active->origin : text);
}

static tide::eventual<int> compact(std::vector<int> sizes) {
  int total = 0;
  for (int size : sizes) {
    co_await Breathe{};
    if (size > 100)
      warn_with_trace("large row");
    total += size;
  }
  co_return total;
}

int main() {
  insist(tide::finish(compact({10, 500, 20})) == 530);
  insist(warnings.size() == 1);
}
