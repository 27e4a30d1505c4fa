// A lazy task that includes next to nothing, for tests that parse it often.
#pragma once
#include <coroutine>

struct [[nodiscard]] Task {
  struct promise_type;
  using Handle = std::coroutine_handle<promise_type>;

  struct ResumeWaiter : std::suspend_always {
    std::coroutine_handle<> await_suspend(Handle done) noexcept { return done.promise().waiter; }
  };

  struct promise_type {
    std::coroutine_handle<> waiter = std::noop_coroutine();
    long result = 0;

    Task get_return_object() { return Task(Handle::from_promise(*this)); }
    std::suspend_always initial_suspend() noexcept { return {}; }
    ResumeWaiter final_suspend() noexcept { return {}; }
    void return_value(long value) { result = value; }
    void unhandled_exception() {}
  };

  explicit Task(Handle frame) : handle(frame) {}
  Task(Task &&other) noexcept : handle(other.handle) { other.handle = {}; }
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

  Handle handle;
};

inline std::coroutine_handle<> waiting;

struct Writable : std::suspend_always {
  void await_suspend(std::coroutine_handle<> waiter) { waiting = waiter; }
};
