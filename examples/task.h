// Just enough of a coroutine library for uploader.cpp: a lazy task and a
// single-threaded event loop.
#ifndef EXAMPLES_TASK_H
#define EXAMPLES_TASK_H

#include <coroutine>
#include <deque>
#include <exception>
#include <utility>

// Starts when it is awaited, and gives a number.
class [[nodiscard]] Task {
public:
  struct promise_type;
  using Handle = std::coroutine_handle<promise_type>;

  struct ResumeWaiter : std::suspend_always {
    std::coroutine_handle<> await_suspend(Handle done) noexcept {
      return done.promise().waiter;
    }
  };

  struct promise_type {
    std::coroutine_handle<> waiter = std::noop_coroutine();
    long result = 0;

    Task get_return_object() { return Task(Handle::from_promise(*this)); }
    std::suspend_always initial_suspend() noexcept { return {}; }
    ResumeWaiter final_suspend() noexcept { return {}; }
    void return_value(long value) { result = value; }
    void unhandled_exception() { std::terminate(); }
  };

  Task(Task &&other) noexcept : handle(std::exchange(other.handle, {})) {}
  ~Task() {
    if (handle)
      handle.destroy();
  }

  bool await_ready() const noexcept { return false; }
  Handle await_suspend(std::coroutine_handle<> waiter) noexcept {
    handle.promise().waiter = waiter;
    return handle;
  }
  long await_resume() const noexcept { return handle.promise().result; }

private:
  explicit Task(Handle frame) : handle(frame) {}
  Handle handle;
};

inline std::deque<std::coroutine_handle<>> ready_queue;

// Stands for any I/O: suspends until the event loop comes round.
struct Writable : std::suspend_always {
  void await_suspend(std::coroutine_handle<> waiter) {
    ready_queue.push_back(waiter);
  }
};

// Runs the task to its end.
inline long run(Task task) {
  task.await_suspend(std::noop_coroutine()).resume();
  while (!ready_queue.empty()) {
    std::coroutine_handle<> next = ready_queue.front();
    ready_queue.pop_front();
    next.resume();
  }
  return task.await_resume();
}

#endif
