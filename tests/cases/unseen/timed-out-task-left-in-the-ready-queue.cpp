// An event loop queues raw pointers to promises. A timeout destroys a task that is still queued,
// and the loop later sets the state of the freed promise and runs it.
#include "probe.h"
#include <coroutine>
#include <deque>
#include <optional>
#include <utility>

struct runnable {
  enum { idle, queued } state = idle;
  virtual void run() = 0;
  virtual ~runnable() = default;
};

struct event_loop {
  std::deque<runnable *> ready;
  void call_soon(runnable &item) {
    item.state = runnable::queued;
    ready.push_back(&item);
  }
  void cancel(runnable &item) { std::erase(ready, &item); }
  void run() {
    while (!ready.empty()) {
      runnable *item = ready.front();
      ready.pop_front();
      item->state = runnable::idle; // expect: resume-after-destroy
      item->run(); // expect: resume-after-destroy
    }
  }
};
inline event_loop loop;

class task {
public:
  struct promise_type final : runnable {
    auto handle() { return std::coroutine_handle<promise_type>::from_promise(*this); }
    task get_return_object() { return task(handle()); }
    std::suspend_always initial_suspend() noexcept { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() { std::abort(); }
    void run() override { handle().resume(); } // expect: resume-after-destroy
  };
  task(task &&other) noexcept : frame(std::exchange(other.frame, {})) {}
  ~task() {
    if (!frame)
      return;
#if BUG
    frame.destroy(); // expect: resume-after-destroy
#else
    loop.cancel(frame.promise());
    frame.destroy();
#endif
  }
  void schedule() { loop.call_soon(frame.promise()); }
  bool done() const { return frame.done(); }

private:
  explicit task(std::coroutine_handle<promise_type> h) : frame(h) {}
  std::coroutine_handle<promise_type> frame;
};

struct next_turn : std::suspend_always {
  template <typename P> void await_suspend(std::coroutine_handle<P> h) { loop.call_soon(h.promise()); } // expect: resume-after-destroy
};

task read_echo(int turns) {
  while (turns--)
    co_await next_turn{};
}

task with_timeout(task work, int turns, bool &timed_out) {
  std::optional<task> running(std::move(work));
  running->schedule();
  while (turns-- && !running->done())
    co_await next_turn{};
  timed_out = !running->done();
  running.reset(); // expect: resume-after-destroy
}

int main() {
  bool timed_out = false;
  task client = with_timeout(read_echo(10), 2, timed_out);
  client.schedule();
  loop.run();
  insist(timed_out);
}
