// An awaitable starts a socket write from a small bridge coroutine, written as a capturing lambda.
// The lambda owns the buffers and dies at the end of the statement, while the write is queued.
#include "loom.h"
#include <vector>

struct completion {
  std::coroutine_handle<> bridge;
  int *result;
  void operator()(int value) const {
    *result = value;
    bridge.resume();
  }
};

template <typename Start> struct fire {
  Start &start;
  int *result;
  bool await_ready() const { return false; }
  void await_suspend(std::coroutine_handle<> h) { start(completion{h, result}); }
  void await_resume() const {}
};

template <typename Start> class operation {
  Start start;
  int result = 0;

public:
  explicit operation(Start s) : start(std::move(s)) {}
  bool await_ready() const { return false; }
  void await_suspend(std::coroutine_handle<> caller) {
#if BUG
    [owned = std::move(start)](int *out, std::coroutine_handle<> next) mutable -> loom::stray { // expect: dangling-capture
      co_await fire<Start>{owned, out}; // expect: dangling-capture
      next.resume();
    }(&result, caller); // expect: dangling-capture
#else
    [](Start owned, int *out, std::coroutine_handle<> next) -> loom::stray {
      co_await fire<Start>{owned, out};
      next.resume();
    }(std::move(start), &result, caller);
#endif
  }
  int await_resume() const { return result; }
};

struct stream {
  loom::executor &io;
  void async_write(std::string_view bytes, completion done) {
    io.submit([bytes, done] { done(weigh(bytes)); });
  }
};

auto write_packet(stream &peer, std::string packet) {
  return operation([&peer, packet = std::move(packet)](completion done) { peer.async_write(packet, done); });
}

loom::lazy<> write_loop(stream &peer, std::vector<std::string> outbox, int &sent) {
  for (auto &packet : outbox)
    sent += co_await write_packet(peer, std::move(packet));
}

int main() {
  loom::event_queue io;
  stream peer{io};
  int sent = 0;
  loom::launch(io, write_loop(peer, {long_word(), long_word()}, sent));
  io.pump();
  insist(sent == 2 * weigh(long_word()));
}
