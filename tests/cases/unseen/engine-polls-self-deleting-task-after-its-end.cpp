// An engine wraps spawned work in a task that frees itself, and steps it once per frame.
// The wrapper keeps a pointer to the promise and asks the freed frame whether it is done.
#include "probe.h"
#include <coroutine>
#include <utility>
#include <vector>

class spawned_task {
public:
  struct promise_type {
    spawned_task get_return_object() { return spawned_task(this); }
    std::suspend_always initial_suspend() noexcept { return {}; }
#if BUG
    std::suspend_never final_suspend() noexcept { return {}; } // expect: resume-after-destroy
#else
    std::suspend_always final_suspend() noexcept { return {}; }
#endif
    void return_void() {}
    void unhandled_exception() { std::abort(); }
  };

  bool step() {
    if (!promise)
      return false;
    auto frame = handle();
    if (!frame.done()) { // expect: resume-after-destroy
      frame.resume(); // expect: resume-after-destroy
      return true;
    }
#if !BUG
    frame.destroy();
    promise = nullptr;
#endif
    return false;
  }

private:
  explicit spawned_task(promise_type *p) : promise(p) {}
  std::coroutine_handle<promise_type> handle() const {
    return std::coroutine_handle<promise_type>::from_promise(*promise);
  }
  promise_type *promise;
};

class frame_executor {
  std::vector<spawned_task> tasks;

public:
  void spawn(spawned_task task) { tasks.push_back(task); }
  bool tick() {
    std::vector<spawned_task> alive;
    for (spawned_task &task : tasks)
      if (task.step())
        alive.push_back(task);
    tasks = std::move(alive);
    return !tasks.empty();
  }
};

spawned_task stream_texture(std::string path, int levels, int &uploaded) {
  while (levels--) {
    uploaded += weigh(path) > 0;
    co_await std::suspend_always{};
  }
}

int main() {
  frame_executor executor;
  int uploaded = 0;
  executor.spawn(stream_texture(long_word(), 3, uploaded));
  while (executor.tick()) {
  }
  insist(uploaded == 3);
}
