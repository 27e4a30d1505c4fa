// A blocking wait whose promise resumes its own frame runs the task that it is given.
#include "loom.h"
#include <latch>
#include <vector>
struct Driver {
  struct promise_type {
    std::latch *done = nullptr;
    Driver get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_always initial_suspend() noexcept { return {}; }
    auto final_suspend() noexcept {
      struct Notify : std::suspend_always {
        void await_suspend(std::coroutine_handle<promise_type> self) noexcept { self.promise().done->count_down(); }
      };
      return Notify{};
    }
    void start(std::latch &signal) {
      done = &signal;
      std::coroutine_handle<promise_type>::from_promise(*this).resume();
    }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<promise_type> frame;
  ~Driver() { frame.destroy(); }
};
struct All {
  std::vector<loom::lazy<>> tasks;
  loom::lazy<> run() {
    for (auto &each : tasks)
      co_await each;
  }
};
Driver drive(All &all) { co_await all.run(); }
void block(All &all) {
  std::latch done(1);
  Driver driver = drive(all);
  driver.frame.promise().start(done);
  done.wait();
}
void print(int);
loom::lazy<> borrows(const int &number) { co_return print(number); }
loom::lazy<> copies(int number) { co_return print(number); }
void loops() {
  All all;
  for (int number = 0; number < 3; ++number) {
    all.tasks.push_back(borrows(number)); // expect: dangling-argument
    all.tasks.push_back(copies(number));
  }
  block(all);
}
