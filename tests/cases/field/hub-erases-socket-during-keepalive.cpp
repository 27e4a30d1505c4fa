// A hub holds the only owner of each socket and erases it from the socket's close handler.
// The peer hangs up while the keepalive coroutine of that socket is waiting for its timer.
#include "loom.h"
#include <map>
#include <memory>

loom::event_queue io;
loom::lazy<> interval(int turns) {
  while (turns--)
    co_await loom::move_to{io};
}

class Socket : public std::enable_shared_from_this<Socket> {
  std::string outbox;
  bool open = true;
  std::function<void()> closed;

  loom::lazy<> keepalive() {
    for (int beat = 0; beat < 4; ++beat) {
      co_await interval(3);
      if (!open) // expect: dangling-argument unstable-borrow
        co_return;
      outbox += "ping";
    }
  }

public:
  void on_close(std::function<void()> f) { closed = std::move(f); }
  void start() {
#if BUG
    loom::launch(io, keepalive()); // expect: dangling-argument
#else
    loom::launch(io, [](std::shared_ptr<Socket> self) -> loom::lazy<> {
      co_await self->keepalive();
    }(shared_from_this()));
#endif
  }
  void peer_hung_up() {
    open = false;
    io.submit(closed);
  }
};

class Hub {
  std::map<int, std::shared_ptr<Socket>> sockets;

public:
  void accept(int fd) {
    auto socket = std::make_shared<Socket>();
    socket->on_close([this, fd] { sockets.erase(fd); }); // expect: dangling-argument unstable-borrow
    socket->start();
    sockets.emplace(fd, std::move(socket));
  }
  void hangup(int fd) {
    if (auto it = sockets.find(fd); it != sockets.end())
      it->second->peer_hung_up();
  }
};

int main() {
  Hub hub;
  hub.accept(7);
  io.submit([&hub] { hub.hangup(7); });
  io.pump();
}
