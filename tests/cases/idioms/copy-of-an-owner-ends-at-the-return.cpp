// A function that returns a task keeps no object alive for it.
#include "loom.h"
#include <memory>
loom::event_queue io;
struct Config {
  int port = 0;
  loom::lazy<int> read() {
    co_await loom::move_to{io};
    co_return port;
  }
};
struct Server {
  std::shared_ptr<Config> current;
  loom::lazy<int> returned() {
    auto snapshot = current;
    return snapshot->read();
  }
  loom::lazy<int> awaited() {
    auto snapshot = current;
    co_return co_await snapshot->read();
  }
  loom::stray serve() {
    co_await awaited();
    co_await returned(); // expect: unstable-borrow
  }
  void reload() { current = std::make_shared<Config>(); }
};
void listen(Server &server) {
  io.submit([&] { server.serve(); });
  io.submit([&] { server.reload(); });
}
