// A client starts a detached read loop, and its destructor closes the socket.
// The cancelled read completes later, and the loop touches a member of the dead client.
#include "loom.h"
#include <memory>

struct Socket {
  loom::executor &io;
  std::coroutine_handle<> reader;
  bool open = true;

  auto read() {
    struct Op : std::suspend_always {
      Socket *socket;
      void await_suspend(std::coroutine_handle<> h) { socket->reader = h; }
      bool await_resume() const { return socket->open; }
    };
    return Op{{}, this};
  }
  void wake() {
    if (auto h = std::exchange(reader, {}))
      io.submit([h] { h.resume(); });
  }
  void close() {
    open = false;
    wake();
  }
};

class FeedClient {
public:
  explicit FeedClient(loom::executor &io) : socket_(std::make_shared<Socket>(io)) {}
  ~FeedClient() { socket_->close(); }

  void subscribe(std::function<void()> on_close) {
    on_close_ = std::move(on_close);
    begin(read_loop());
  }

private:
  static loom::stray begin(loom::lazy<> task) { co_await task; }

  loom::lazy<> read_loop() {
    auto socket = socket_;
#if !BUG
    auto on_close = on_close_;
#endif
    while (co_await socket->read()) {
    }
#if BUG
    on_close_();
#else
    on_close();
#endif
  }

  std::shared_ptr<Socket> socket_;
  std::function<void()> on_close_;
};

int main() {
  loom::event_queue io;
  bool closed = false;
  auto client = std::make_unique<FeedClient>(io);
  client->subscribe([&closed] { closed = true; });
  client.reset();
  io.pump();
  insist(closed);
}
