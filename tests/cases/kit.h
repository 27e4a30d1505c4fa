// The library of the programs that scripts/judge generates.
#pragma once
#include <chrono>
#include <coroutine>
#include <cstdlib>
#include <deque>
#include <functional>
#include <latch>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <thread>
#include <utility>
#include <vector>

namespace kit {
inline int total;
inline std::string word() { return std::string(64, 'w'); }
inline void touch(std::string_view text) {
  for (char letter : text)
    total += letter;
}

template <typename Executor> struct Turn : std::suspend_always {
  Executor &executor;
  explicit Turn(Executor &on) : executor(on) {}
  void await_suspend(std::coroutine_handle<> waiter) { executor.post(waiter); }
};

struct Handles {
  std::deque<std::coroutine_handle<>> ready;
  void post(std::coroutine_handle<> waiter) { ready.push_back(waiter); }
  void run() {
    while (!ready.empty()) {
      std::coroutine_handle<> next = ready.front();
      ready.pop_front();
      next.resume();
    }
  }
};

struct Callbacks {
  std::deque<std::function<void()>> ready;
  void post(std::coroutine_handle<> waiter) {
    ready.push_back([waiter] { waiter.resume(); });
  }
  void run() {
    while (!ready.empty()) {
      std::function<void()> next = std::move(ready.front());
      ready.pop_front();
      next();
    }
  }
};

struct Jobs {
  struct Job {
    virtual ~Job() = default;
    virtual void perform() = 0;
  };
  struct Resume : Job {
    std::coroutine_handle<> waiter;
    explicit Resume(std::coroutine_handle<> of) : waiter(of) {}
    void perform() override { waiter.resume(); }
  };
  std::deque<std::unique_ptr<Job>> ready;
  void post(std::coroutine_handle<> waiter) {
    ready.push_back(std::make_unique<Resume>(waiter));
  }
  void run() {
    while (!ready.empty()) {
      std::unique_ptr<Job> next = std::move(ready.front());
      ready.pop_front();
      next->perform();
    }
  }
};

struct Promise {
  struct End : std::suspend_always {
    template <typename P>
    std::coroutine_handle<> await_suspend(std::coroutine_handle<P> done) noexcept {
      std::coroutine_handle<> next = done.promise().waiter;
      if (done.promise().abandoned)
        done.destroy();
      return next;
    }
  };
  std::coroutine_handle<> waiter = std::noop_coroutine();
  bool abandoned = false;
  End final_suspend() noexcept { return {}; }
  void return_void() {}
  void unhandled_exception() { std::abort(); }
};

// Starts when it is awaited, and owns its frame.
struct Lazy {
  struct promise_type : Promise {
    Lazy get_return_object() { return Lazy(Handle::from_promise(*this)); }
    std::suspend_always initial_suspend() { return {}; }
  };
  using Handle = std::coroutine_handle<promise_type>;
  explicit Lazy(Handle own) : frame(own) {}
  Lazy(Lazy &&other) noexcept : frame(std::exchange(other.frame, {})) {}
  ~Lazy() {
    if (frame)
      frame.destroy();
  }
  bool await_ready() { return false; }
  Handle await_suspend(std::coroutine_handle<> waiter) {
    frame.promise().waiter = waiter;
    return frame;
  }
  void await_resume() {}
  Handle frame;
};

// As Lazy, but its copies share the frame.
struct Shared {
  struct promise_type : Promise {
    int owners = 0;
    Shared get_return_object() { return Shared(Handle::from_promise(*this)); }
    std::suspend_always initial_suspend() { return {}; }
  };
  using Handle = std::coroutine_handle<promise_type>;
  explicit Shared(Handle own) : frame(own) { ++frame.promise().owners; }
  Shared(const Shared &other) : Shared(other.frame) {}
  ~Shared() {
    if (--frame.promise().owners == 0)
      frame.destroy();
  }
  bool await_ready() { return frame.done(); }
  Handle await_suspend(std::coroutine_handle<> waiter) {
    frame.promise().waiter = waiter;
    return frame;
  }
  void await_resume() {}
  Handle frame;
};

// Starts at once, and runs on if it is dropped.
struct Eager {
  struct promise_type : Promise {
    Eager get_return_object() { return Eager(Handle::from_promise(*this)); }
    std::suspend_never initial_suspend() { return {}; }
  };
  using Handle = std::coroutine_handle<promise_type>;
  explicit Eager(Handle own) : frame(own) {}
  Eager(Eager &&other) noexcept : frame(std::exchange(other.frame, {})) {}
  ~Eager() {
    if (frame && frame.done())
      frame.destroy();
    else if (frame)
      frame.promise().abandoned = true;
  }
  bool await_ready() { return frame.done(); }
  void await_suspend(std::coroutine_handle<> waiter) { frame.promise().waiter = waiter; }
  void await_resume() {}
  Handle frame;
};

// Starts at once, and cannot be awaited.
struct Detached {
  struct promise_type {
    Detached get_return_object() { return {}; }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() { std::abort(); }
  };
};

template <typename Executor, typename Task> Detached launch(Executor &on, Task task) {
  co_await Turn(on);
  co_await task;
}

template <typename Task> Lazy rewrap(Task task) { co_await task; }
template <typename Task> Task pass(Task task) { return task; }
template <typename Task> struct Parcel {
  Task inside;
  Task open() && { return std::move(inside); }
};
} // namespace kit
