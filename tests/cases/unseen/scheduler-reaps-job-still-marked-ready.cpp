// A round-robin scheduler requeues each job before running its slice, and reaps finished jobs.
// A reaped job is still in the queue, and its next slice resumes a destroyed frame.
#include <coroutine>
#include <cstdlib>
#include <deque>

struct Job {
  struct promise_type {
    Job get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_always initial_suspend() noexcept { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() { std::abort(); }
  };
  std::coroutine_handle<> frame;
};

class Scheduler {
public:
  void add(Job job) { ready_.push_back(job.frame); }

  void run() {
    while (!ready_.empty()) {
      std::coroutine_handle<> job = ready_.front();
      ready_.pop_front();
#if BUG
      ready_.push_back(job); // expect: resume-after-destroy
      job.resume();          // expect: resume-after-destroy
      if (job.done())
        reap(job); // expect: resume-after-destroy
#else
      job.resume();
      if (job.done())
        reap(job);
      else
        ready_.push_back(job);
#endif
    }
  }

  int completed = 0;

private:
  void reap(std::coroutine_handle<> job) {
    job.destroy();
    ++completed;
  }
  std::deque<std::coroutine_handle<>> ready_;
};

Job stream_chunks(int chunks, int &loaded) {
  while (chunks-- > 0) {
    ++loaded;
    co_await std::suspend_always{};
  }
}

int main() {
  Scheduler scheduler;
  int loaded = 0;
  scheduler.add(stream_chunks(2, loaded));
  scheduler.add(stream_chunks(4, loaded));
  scheduler.run();
  return loaded == 6 && scheduler.completed == 2 ? 0 : 1;
}
