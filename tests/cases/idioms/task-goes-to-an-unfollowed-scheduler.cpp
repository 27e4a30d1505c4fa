// A lazy task of which a call leaves no trace will run later, unless the callee ends it or waits.
#include "probe.h"
#include <coroutine>
#include <cstdint>
#include <functional>
#include <latch>
#include <ranges>
#include <utility>
#include <vector>
using std::string;
struct Job {
  struct promise_type {
    Job get_return_object() { return Job(std::coroutine_handle<promise_type>::from_promise(*this)); }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
  explicit Job(std::coroutine_handle<> h) : frame(h) {}
  Job(Job &&other) : frame(std::exchange(other.frame, {})) {}
  ~Job() {
    if (frame)
      frame.destroy();
  }
  std::coroutine_handle<> take() {
    std::coroutine_handle<> taken = frame;
    frame = nullptr;
    return taken;
  }
  std::coroutine_handle<> frame;
};
Job greet(const string &name) {
  insist(name[0]);
  co_return;
}

std::vector<std::uintptr_t> tickets;
bool stopped;
int spawn(Job job) {
  if (stopped)
    return 0;
  tickets.push_back(reinterpret_cast<std::uintptr_t>(job.take().address()));
  return 1;
}
void spawn_temporary() { spawn(greet(long_word('a'))); } // expect: dangling-argument
void spawn_and_wait(std::latch &done) {
  string name = long_word('a');
  spawn(greet(name));
  done.wait();
}
void spawn_blocking(Job job) {
  std::latch done{1};
  spawn(std::move(job));
  done.wait();
}
void wait_in_callee() { spawn_blocking(greet(long_word('a'))); }

void run_here(Job job) { job.frame.resume(); }
void run_at_once() { run_here(greet(long_word('a'))); }

void run_elsewhere(Job job);
void start_elsewhere(Job job, std::function<void()> done);
void may_block() { run_elsewhere(greet(long_word('a'))); }
void has_handler() {
  start_elsewhere(greet(long_word('a')), [] {}); // expect: dangling-argument
}

// The handle is followed, although it is cleared in the task before it is queued.
std::vector<std::coroutine_handle<>> ready;
std::coroutine_handle<> enqueue(Job &&job) {
  ready.push_back(job.take());
  return ready.back();
}
bool enqueue_temporary() {
  return bool(enqueue(greet(long_word('a')))); // expect: dangling-argument
}

// A call that gives a task in its place runs it as part of that.
Job by_ticket(std::uintptr_t ticket) {
  std::coroutine_handle<>::from_address(reinterpret_cast<void *>(ticket)).resume();
  co_return;
}
Job traced(Job job) {
  std::uintptr_t ticket = reinterpret_cast<std::uintptr_t>(job.take().address());
  return by_ticket(ticket);
}
Job trace_temporary() { return traced(greet(long_word('a'))); } // expect: dangling-argument
Job trace_kept(const string &name) { return traced(greet(name)); }

// A view makes the task, which has no use for that view.
void spawn_from_view() {
  auto jobs = std::views::iota(0, 1) | std::views::transform([](int) -> Job { co_return; });
  spawn(*jobs.begin());
}

// A loop that hands tasks to a scheduler which may run them at once is no event loop.
void spawn_or_run(Job job, bool at_once) {
  std::coroutine_handle<> frame = job.take();
  if (at_once)
    frame.resume();
  else
    tickets.push_back(reinterpret_cast<std::uintptr_t>(frame.address()));
}
Job greet_later(const string &name) {
  co_await std::suspend_always{};
  insist(name[0]);
}
void spawn_each() {
  for (char each : {'a', 'b'})
    spawn_or_run(greet_later(long_word(each)), false); // expect: dangling-argument
}
