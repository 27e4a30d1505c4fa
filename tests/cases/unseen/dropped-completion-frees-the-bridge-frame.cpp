// A completion that is dropped unfired destroys the coroutine it would resume.
// Behind a virtual wrapper that frame belongs to a task, which destroys it too.
#include "loom.h"
#include <memory>

class Completion {
  std::coroutine_handle<> waiter;
  int *result;

public:
  Completion(std::coroutine_handle<> h, int *out) : waiter(h), result(out) {}
  Completion(const Completion &) = delete;
  void fire(int bytes) {
    *result = bytes;
    std::exchange(waiter, {}).resume();
  }
  ~Completion() {
    if (!waiter)
      return;
#if BUG
    waiter.destroy();
#else
    fire(-1);
#endif
  }
};

struct Port {
  std::unique_ptr<Completion> armed;
  void shut_down() { armed.reset(); }
};

struct RawRead {
  Port &port;
  int bytes = 0;
  bool await_ready() const { return false; }
  void await_suspend(std::coroutine_handle<> h) {
    port.armed = std::make_unique<Completion>(h, &bytes);
  }
  int await_resume() const { return bytes; }
};

struct Transport {
  virtual loom::lazy<int> read_some(Port &port) {
    co_return co_await RawRead{port};
  }
  virtual ~Transport() = default;
};

loom::lazy<> read_loop(Transport &transport, Port &port, int &total) {
  for (;;) {
    int bytes = co_await transport.read_some(port);
    if (bytes < 0)
      co_return;
    total += bytes;
  }
}

int main() {
  Transport transport;
  Port port;
  int total = 0;
  auto session = read_loop(transport, port, total);
  session.kick();
  port.shut_down();
  insist(total == 0);
}
