// A client's destructor closes the socket, which aborts the background read.
// The read loop wakes with that error and notes it in the destroyed client.
#include "loom.h"
#include <memory>

struct Socket {
  loom::executor &io;
  std::coroutine_handle<> reader;
  bool closed = false;

  void close() {
    closed = true;
    if (reader)
      io.submit([h = std::exchange(reader, {})] { h.resume(); });
  }
  auto read() {
    struct Read : std::suspend_always {
      Socket &socket;
      void await_suspend(std::coroutine_handle<> h) { socket.reader = h; }
      bool await_resume() const { return !socket.closed; }
    };
    return Read{{}, *this};
  }
};

class TickerClient {
  std::shared_ptr<Socket> socket;
  std::string last_error;
  int quotes = 0;

  loom::lazy<> read_loop() {
    auto held = socket;
    while (co_await held->read())
      ++quotes;
#if !BUG
    if (held->closed)
      co_return;
#endif
    last_error = "read failed";
  }

public:
  explicit TickerClient(loom::executor &io)
      : socket(std::make_shared<Socket>(Socket{io})) {}
  ~TickerClient() { socket->close(); }
  void connect() { loom::launch(socket->io, read_loop()); }
};

int main() {
  loom::event_queue io;
  auto client = std::make_unique<TickerClient>(io);
  client->connect();
  io.pump();
  client.reset();
  io.pump();
}
