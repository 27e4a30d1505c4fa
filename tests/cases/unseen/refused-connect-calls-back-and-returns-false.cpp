// An awaiter wraps a callback-style connect and declines to suspend when it fails at once.
// The library also reports that failure through the callback, so the caller wakes twice.
#include "loom.h"

class Dialer {
public:
  explicit Dialer(loom::executor &io) : io_(io) {}

  // Always calls done from the executor. Returns false if the port is out of range.
  bool connect(int port, std::function<void(int)> done) {
    bool valid = port > 0 && port < 65536;
    io_.submit([done = std::move(done), valid] { done(valid ? 0 : 22); });
    return valid;
  }

private:
  loom::executor &io_;
};

struct Connect {
  Dialer &dialer;
  int port;
  int error = 0;

  bool await_ready() const { return false; }
  bool await_suspend(std::coroutine_handle<> caller) {
    auto done = [this, caller](int code) {
      error = code;
      caller.resume(); // expect: double-resume
    };
#if BUG
    if (!dialer.connect(port, done)) { // expect: double-resume
      error = 22;
      return false; // expect: double-resume
    }
#else
    dialer.connect(port, done);
#endif
    return true;
  }
  int await_resume() const { return error; }
};

loom::lazy<> add_peer(Dialer &dialer, int port, int &peers) {
  if (co_await Connect{dialer, port} == 0)
    ++peers;
}

int main() {
  loom::event_queue io;
  Dialer dialer(io);
  int peers = 0;
  loom::launch(io, add_peer(dialer, 7000, peers));
  loom::launch(io, add_peer(dialer, 70000, peers));
  io.pump();
  insist(peers == 1);
}
