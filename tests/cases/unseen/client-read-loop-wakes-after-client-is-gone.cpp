// A client starts a background read loop. Its destructor closes the socket, which aborts the read.
// The abort arrives later, and the loop then looks at the socket of a client that no longer exists.
#include "loom.h"
#include <memory>

struct channel {
  loom::executor &io;
  std::coroutine_handle<> reader;
  std::string inbox;
  bool closed = false;

  void wake() {
    if (auto h = std::exchange(reader, {}))
      io.submit([h] { h.resume(); });
  }
  auto readable() {
    struct awaiter : std::suspend_always {
      channel *source;
      void await_suspend(std::coroutine_handle<> h) { source->reader = h; }
    };
    return awaiter{{}, this};
  }
};

class push_client {
  std::shared_ptr<channel> link;
  std::function<void(std::string_view)> on_message;

  loom::lazy<> read_loop() {
#if BUG
    channel *socket = link.get();
#else
    std::shared_ptr<channel> socket = link;
#endif
    for (;;) {
      co_await socket->readable();
      if (socket->closed) // expect: dangling-argument
        co_return;
      on_message(socket->inbox);
    }
  }
  static loom::stray start(loom::lazy<> work) { co_await work; }

public:
  explicit push_client(loom::executor &io) : link(std::make_shared<channel>(io)) {}
  ~push_client() {
    link->closed = true;
    link->wake();
  }
  void subscribe(std::function<void(std::string_view)> callback) {
    on_message = std::move(callback);
    start(read_loop()); // expect: dangling-argument
  }
  void receive(std::string bytes) {
    link->inbox = std::move(bytes);
    link->wake();
  }
};

int main() {
  loom::event_queue io;
  int seen = 0;
  {
    push_client client(io);
    client.subscribe([&](std::string_view text) { seen += weigh(text); }); // expect: dangling-argument
    client.receive(long_word());
    io.pump();
  }
  io.pump();
  insist(seen == weigh(long_word()));
}
