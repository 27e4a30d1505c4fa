// The end of a link cancels the wait on its timer, which resumes the heartbeat with an error.
// The heartbeat notes that error in the link, which is gone.
#include "loom.h"
#include <map>
#include <memory>
#include <system_error>

loom::event_queue io;

class Timer {
public:
  struct Wait : std::suspend_always {
    Timer &timer;
    std::error_code error;
    std::coroutine_handle<> waiter;
    void await_suspend(std::coroutine_handle<> h) {
      waiter = h;
      timer.pending = this;
    }
    std::error_code await_resume() const { return error; }
  };
  Wait wait() { return {{}, *this, {}, {}}; }
  ~Timer() {
    if (!pending)
      return;
    pending->error = std::make_error_code(std::errc::operation_canceled);
    io.submit([waiter = pending->waiter] { waiter.resume(); });
  }

private:
  Wait *pending = nullptr;
};

class Link {
  Timer timer;
  int beats = 0, faults = 0;

public:
  loom::stray heartbeat() {
    for (;;) {
      std::error_code error = co_await timer.wait();
      if (error) {
#if BUG
        ++faults; // expect: dangling-argument
#endif
        co_return;
      }
      ++beats;
    }
  }
};

class Router {
  std::map<int, std::unique_ptr<Link>> links;

public:
  void connect(int peer) {
    links[peer] = std::make_unique<Link>();
    links[peer]->heartbeat(); // expect: dangling-argument
  }
  void drop(int peer) { links.erase(peer); }
};

int main() {
  Router router;
  io.submit([&router] { router.connect(1); });
  io.submit([&router] { router.drop(1); });
  io.pump();
}
