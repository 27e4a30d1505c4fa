// A callback adaptor runs user code that queues the completion and then throws.
// The exception resumes the coroutine, and the queued completion resumes it again.
#include "loom.h"
#include <memory>
#include <stdexcept>

template <typename Start> struct CallbackAwaiter {
  Start start;
  bool await_ready() const { return false; }
  void await_suspend(std::coroutine_handle<> h) {
#if BUG
    start([h] { h.resume(); });
#else
    auto claimed = std::make_shared<bool>(false);
    try {
      start([h, claimed] {
        if (!std::exchange(*claimed, true))
          h.resume();
      });
    } catch (...) {
      *claimed = true;
      throw;
    }
#endif
  }
  void await_resume() const {}
};

template <typename Start> CallbackAwaiter<Start> from_callback(Start start) {
  return {std::move(start)};
}

struct Resolver {
  loom::executor &io;
  int quota;
  void lookup(std::function<void()> done) {
    io.submit(std::move(done));
    if (--quota < 0)
      throw std::runtime_error("over quota");
  }
};

static loom::lazy<> resolve(Resolver &resolver, int &failures) {
  try {
    co_await from_callback([&resolver](auto done) { resolver.lookup(std::move(done)); });
  } catch (const std::runtime_error &) {
    ++failures;
  }
}

int main() {
  loom::event_queue io;
  Resolver resolver{io, 0};
  int failures = 0;
  loom::launch(io, resolve(resolver, failures));
  io.pump();
  insist(failures == 1);
}
