// An awaiter that joins several futures is itself the job that resumes its caller.
// It dies on resumption while the reactor still names it as the active job.
#include "tide.h"

class join_all final : tide::job {
  std::vector<tide::eventual<>> parts;
  std::coroutine_handle<> caller;
  tide::job *caller_job = nullptr;

  void watch_last() {
    (void)parts.back().afterwards([this] { tide::core().push(this); });
  }
  void fire() noexcept override {
    while (!parts.empty() && parts.back().settled())
      parts.pop_back();
    if (!parts.empty())
      return watch_last();
#if BUG
    caller.resume(); // expect: awaiter-use-after-handoff
#else
    tide::core().active = caller_job;
    caller.resume();
#endif
  }

public:
  template <typename Range, typename F> join_all(Range &items, F start) {
    for (auto &item : items)
      parts.push_back(start(item));
  }
  bool await_ready() const { return parts.empty(); }
  template <typename P> void await_suspend(std::coroutine_handle<P> h) {
    caller = h;
    caller_job = &h.promise();
    watch_last(); // expect: awaiter-use-after-handoff
  }
  void await_resume() {}
};

int trace_current_job() { return weigh(tide::core().active->origin); }

tide::eventual<> flush(int turns) { co_await tide::pause(turns); }

tide::eventual<int> flush_everything() {
  std::vector<int> tables{3, 1, 2};
  co_await join_all(tables, flush);
  co_return trace_current_job();
}

int main() {
  insist(tide::finish(flush_everything()) > 0);
}
