// A self-freeing operation is started by a launcher that destroys the frame if it reports an
// error at once. A failed operation has already run to its end and freed itself.
#include "probe.h"
#include <coroutine>
#include <stdexcept>

struct Status {
  bool failed = false;
};

struct Operation {
  struct promise_type {
    Status *status = nullptr;
    Operation get_return_object() {
      return {std::coroutine_handle<promise_type>::from_promise(*this)};
    }
    std::suspend_always initial_suspend() noexcept { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; } // expect: double-destroy
    void return_void() {}
    void unhandled_exception() { status->failed = true; }
  };
  std::coroutine_handle<promise_type> frame;
};

class Launcher {
  Status status;

public:
  bool start(Operation operation) {
    status = {};
    operation.frame.promise().status = &status;
    operation.frame.resume();
    if (status.failed) {
#if BUG
      operation.frame.destroy(); // expect: double-destroy
#endif
      return false;
    }
    return true;
  }
};

Operation mount(std::string device, int &mounted) {
  if (device.empty())
    throw std::invalid_argument("no device");
  ++mounted;
  co_return;
}

int main() {
  Launcher launcher;
  int mounted = 0;
  insist(launcher.start(mount(long_word(), mounted)));
  insist(!launcher.start(mount("", mounted)));
  insist(mounted == 1);
}
