// A task container takes the raw handle out of a task in order to collect it later, but the task
// keeps its copy, and both destroy the frame.
#include "probe.h"
#include <coroutine>
#include <utility>
#include <vector>

class Job {
public:
  struct promise_type {
    Job get_return_object() { return Job(std::coroutine_handle<promise_type>::from_promise(*this)); }
    std::suspend_always initial_suspend() noexcept { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() { std::abort(); }
  };
  Job(Job &&o) noexcept : frame(std::exchange(o.frame, {})) {}
  ~Job() {
    if (frame)
      frame.destroy(); // expect: double-destroy
  }
  std::coroutine_handle<> handle() const { return frame; }
  std::coroutine_handle<> release() { return std::exchange(frame, {}); }

private:
  explicit Job(std::coroutine_handle<> h) : frame(h) {}
  std::coroutine_handle<> frame;
};

class JobContainer {
  std::vector<std::coroutine_handle<>> started;

public:
  void start(Job job) {
#if BUG
    started.push_back(job.handle()); // expect: double-destroy
#else
    started.push_back(job.release());
#endif
    started.back().resume();
  }
  ~JobContainer() {
    for (auto h : started)
      h.destroy(); // expect: double-destroy
  }
};

Job index_file(std::string name, int &total) {
  total += weigh(name);
  co_return;
}

int main() {
  int total = 0;
  JobContainer jobs;
  for (char c : {'a', 'b'})
    jobs.start(index_file(long_word(c), total));
  insist(total > 0);
}
