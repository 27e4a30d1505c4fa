// Filling one element of an array, or removing the tasks that a list names, spares the others.
#include "loom.h"
#include <map>
loom::event_queue io;
loom::lazy<> waits() { co_await loom::move_to{io}; }
struct Eager {
  struct promise_type {
    Eager get_return_object() { return Eager(std::coroutine_handle<promise_type>::from_promise(*this)); }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<> frame;
  explicit Eager(std::coroutine_handle<> made = {}) : frame(made) {}
  Eager(Eager &&other) : frame(std::exchange(other.frame, {})) {}
  Eager &operator=(Eager &&other) {
    if (frame)
      frame.destroy();
    frame = std::exchange(other.frame, {});
    return *this;
  }
  ~Eager() {
    if (frame)
      frame.destroy();
  }
};
Eager hops() { co_await loom::move_to{io}; }
void fills() {
  Eager tasks[3];
  for (int index = 0; index < 3; ++index)
    tasks[index] = hops();
  io.pump();
}
void overwrites() {
  Eager task;
  for (int index = 0; index < 3; ++index)
    task = hops(); // expect: resume-after-destroy
  io.pump();
}

struct Reaper {
  std::map<int, Eager> tasks;
  std::deque<int> finished;
  Eager serve(int id) {
    co_await loom::move_to{io};
    while (!finished.empty()) {
      tasks.erase(finished.front());
      finished.pop_front();
    }
    finished.push_back(id);
  }
  void add(int id) { tasks.emplace(id, serve(id)); }
};
struct Eraser {
  std::map<int, Eager> tasks;
  Eager serve(int id) {
    co_await loom::move_to{io};
    tasks.erase(id);
  }
  void add(int id) { tasks.emplace(id, serve(id)); } // expect: destroy-while-running
};
