// A second task library, with other names and other mechanics than mini_coro.h:
// a scheduler object, `operator co_await`, results by reference, and a
// generator that yields addresses.
#ifndef REACTOR_H
#define REACTOR_H

#include <coroutine>
#include <cstdlib>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <thread>
#include <utility>
#include <vector>

namespace rx {

struct Continue {
  std::coroutine_handle<> next;
  bool await_ready() noexcept { return false; }
  std::coroutine_handle<> await_suspend(std::coroutine_handle<>) noexcept {
    return next ? next : std::noop_coroutine();
  }
  void await_resume() noexcept {}
};

template <class T> struct Slot {
  std::optional<T> value;
  template <class U = T> void return_value(U &&made) { value.emplace(std::forward<U>(made)); }
  T &&get() { return std::move(*value); }
};
template <> struct Slot<void> {
  void return_void() {}
  void get() {}
};

// Starts when it is awaited or launched.
template <class T = void> class Job {
public:
  struct promise_type : Slot<T> {
    std::coroutine_handle<> parent;
    Job get_return_object() { return Job{Frame::from_promise(*this)}; }
    std::suspend_always initial_suspend() noexcept { return {}; }
    Continue final_suspend() noexcept { return {parent}; }
    void unhandled_exception() { std::abort(); }
  };
  using Frame = std::coroutine_handle<promise_type>;

  explicit Job(Frame made) : frame(made) {}
  Job(Job &&other) noexcept : frame(other.frame) { other.frame = nullptr; }
  ~Job() { close(); }

  auto operator co_await() const noexcept {
    struct Awaiter {
      Frame child;
      bool await_ready() { return child.done(); }
      Frame await_suspend(std::coroutine_handle<> parent) {
        child.promise().parent = parent;
        return child;
      }
      decltype(auto) await_resume() { return child.promise().get(); }
    };
    return Awaiter{frame};
  }

  Frame frame;

private:
  void close() {
    if (frame != nullptr)
      frame.destroy();
  }
};

// Starts at once, and frees itself.
struct Fire {
  struct promise_type {
    Fire get_return_object() { return {}; }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() { std::abort(); }
  };
};

template <class T> class Stream {
public:
  struct promise_type {
    const T *item = nullptr;
    Stream get_return_object() { return Stream{Frame::from_promise(*this)}; }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    std::suspend_always yield_value(const T &made) {
      item = std::addressof(made);
      return {};
    }
    void return_void() {}
    void unhandled_exception() { std::abort(); }
  };
  using Frame = std::coroutine_handle<promise_type>;

  explicit Stream(Frame made) : frame(made) {}
  Stream(Stream &&other) : frame(std::exchange(other.frame, nullptr)) {}
  ~Stream() {
    if (frame)
      frame.destroy();
  }
  bool advance() {
    frame.resume();
    return !frame.done();
  }
  const T &item() const { return *frame.promise().item; }

private:
  Frame frame;
};

class Reactor {
public:
  auto tick() {
    struct Tick {
      Reactor &reactor;
      bool await_ready() { return false; }
      void await_suspend(std::coroutine_handle<> self) { reactor.ready.push_back(self); }
      void await_resume() {}
    };
    return Tick{*this};
  }
  void launch(Job<> job) {
    ready.push_back(job.frame);
    owned.push_back(std::move(job));
  }
  bool turn() {
    if (ready.empty())
      return false;
    auto next = ready.front();
    ready.pop_front();
    next.resume();
    return true;
  }
  void spin() {
    while (turn()) {
    }
  }
  void finish(Job<> job) {
    launch(std::move(job));
    spin();
  }

private:
  std::deque<std::coroutine_handle<>> ready;
  std::vector<Job<>> owned;
};

// Wakes its one waiter when the count reaches zero.
struct Countdown {
  int left;
  std::coroutine_handle<> waiter;
  void arrive() {
    if (--left == 0 && waiter)
      std::exchange(waiter, {}).resume();
  }
  bool await_ready() { return left == 0; }
  void await_suspend(std::coroutine_handle<> self) { waiter = self; }
  void await_resume() {}
};

class Turnstile {
public:
  auto enter() {
    struct Enter {
      Turnstile &gate;
      bool await_ready() { return !std::exchange(gate.taken, true); }
      void await_suspend(std::coroutine_handle<> self) { gate.waiting.push_back(self); }
      void await_resume() {}
    };
    return Enter{*this};
  }
  void unlock() {
    taken = !waiting.empty();
    if (taken) {
      auto next = waiting.front();
      waiting.pop_front();
      next.resume();
    }
  }

private:
  bool taken = false;
  std::deque<std::coroutine_handle<>> waiting;
};

// Goes on in a new thread, while the old one waits.
struct NewThread : std::suspend_always {
  void await_suspend(std::coroutine_handle<> self) { std::thread(self).join(); }
};

inline std::string text() { return std::string(80, 't'); }
inline volatile char sink;
inline void read(std::string_view bytes) {
  for (char each : bytes)
    sink = each;
}
inline void require(bool holds) {
  if (!holds)
    std::abort();
}

} // namespace rx

#endif
