// A write to one field of a promise leaves the result that the frame hands out.
#include "loom.h"
#include <string>
struct Driver {
  struct promise_type {
    bool *finished = nullptr;
    std::string *value = nullptr;
    Driver get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_always initial_suspend() noexcept { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    std::suspend_always yield_value(std::string &&made) noexcept {
      value = &made;
      *finished = true;
      return {};
    }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<promise_type> frame;
  Driver(std::coroutine_handle<promise_type> frame) : frame(frame) {}
  Driver(Driver &&) = delete;
  ~Driver() { frame.destroy(); }
  void start(bool &finished) {
    frame.promise().finished = &finished;
    frame.resume();
  }
  std::string &&result() { return std::move(*frame.promise().value); }
};
Driver drive(loom::lazy<std::string> &task) { co_yield co_await task; }
std::string &&byReference(loom::lazy<std::string> &task) {
  bool finished = false;
  Driver driver = drive(task);
  driver.start(finished);
  return driver.result(); // expect: escaping-borrow
}
std::string byValue(loom::lazy<std::string> &task) {
  bool finished = false;
  Driver driver = drive(task);
  driver.start(finished);
  return driver.result();
}
