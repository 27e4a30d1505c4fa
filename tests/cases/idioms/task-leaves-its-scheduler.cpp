// A task that takes its handle out of the scheduler may be destroyed while it waits.
#include <coroutine>
#include <deque>
#include <set>
#include <utility>
std::deque<std::coroutine_handle<>> ready;
void forget(std::coroutine_handle<> waiter) { std::erase(ready, waiter); }
struct Turn : std::suspend_always {
  void await_suspend(std::coroutine_handle<> waiter) { ready.push_back(waiter); }
};
template <bool Withdraws> struct Eager {
  struct promise_type {
    std::coroutine_handle<> own;
    Eager get_return_object() {
      own = std::coroutine_handle<promise_type>::from_promise(*this);
      return Eager(this);
    }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
    void end() {
      if constexpr (Withdraws)
        forget(own);
      own.destroy();
    }
  };
  promise_type *state;
  explicit Eager(promise_type *made) : state(made) {}
  Eager(Eager &&other) : state(std::exchange(other.state, nullptr)) {}
  Eager &operator=(Eager &&other) {
    cancel();
    state = std::exchange(other.state, nullptr);
    return *this;
  }
  void cancel() {
    if (state)
      state->end();
    state = nullptr;
  }
  ~Eager() { cancel(); }
};
template <bool Withdraws> Eager<Withdraws> tick(int &turns) {
  co_await Turn{};
  ++turns;
}
void cancels() {
  int turns = 0;
  Eager<true> task = tick<true>(turns);
  task.cancel();
}
void replaces() {
  static int turns;
  Eager<true> task = tick<true>(turns);
  task = tick<true>(turns);
}
void leavesItsHandle() {
  int turns = 0;
  Eager<false> task = tick<false>(turns); // expect: resume-after-destroy
  task.cancel();
}

// This scheduler keeps the promise, and skips those that were cancelled.
struct Job {
  int id = 0;
};
std::deque<Job *> jobs;
std::set<int> cancelled;
template <bool Withdraws> struct Lazy {
  struct promise_type : Job {
    Lazy get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
    void schedule() { jobs.push_back(this); }
    void cancel() { cancelled.insert(id); }
  };
  std::coroutine_handle<promise_type> frame;
  void end() {
    if constexpr (Withdraws)
      frame.promise().cancel();
    frame.destroy();
  }
};
template <bool Withdraws> Lazy<Withdraws> idle() { co_return; }
void unschedules() {
  Lazy<true> task = idle<true>();
  task.frame.promise().schedule();
  task.end();
}
void leavesItsPromise() {
  Lazy<false> task = idle<false>();
  task.frame.promise().schedule(); // expect: escaping-borrow
  task.end();
}
