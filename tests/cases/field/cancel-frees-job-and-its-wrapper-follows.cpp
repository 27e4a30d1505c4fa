// A print queue cancels a waiting job by destroying its frame, and sweeps the entry out later.
// The job's wrapper still holds the handle, and destroys the frame again in that sweep.
#include "probe.h"
#include <coroutine>
#include <list>
#include <utility>

class Job {
public:
  struct promise_type {
    Job get_return_object() {
      return Job(std::coroutine_handle<promise_type>::from_promise(*this));
    }
    std::suspend_always initial_suspend() noexcept { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() { std::abort(); }
  };
  Job(Job &&other) noexcept : frame(std::exchange(other.frame, {})) {}
  ~Job() {
    if (frame)
      frame.destroy(); // expect: double-destroy
  }
  bool step() {
    frame.resume();
    return frame.done();
  }
  void abort() {
    frame.destroy(); // expect: double-destroy
#if !BUG
    frame = nullptr;
#endif
  }

private:
  explicit Job(std::coroutine_handle<> h) : frame(h) {}
  std::coroutine_handle<> frame;
};

class Spooler {
  struct Entry {
    int id;
    Job job;
    bool over = false;
  };
  std::list<Entry> queue;

public:
  void add(int id, Job job) { queue.push_back({id, std::move(job)}); }
  void cancel(int id) {
    for (Entry &entry : queue)
      if (entry.id == id && !std::exchange(entry.over, true))
        entry.job.abort(); // expect: double-destroy
  }
  void tick() {
    for (Entry &entry : queue)
      if (!entry.over)
        entry.over = entry.job.step();
    queue.remove_if([](const Entry &entry) { return entry.over; });
  }
};

Job print(int pages, int &printed) {
  while (pages-- > 0) {
    ++printed;
    co_await std::suspend_always{};
  }
}

int main() {
  int printed = 0;
  Spooler spooler;
  spooler.add(1, print(5, printed));
  spooler.tick();
  spooler.cancel(1);
  spooler.tick();
  insist(printed == 1);
}
