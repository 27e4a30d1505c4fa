// An accept loop spawns an echo task for each socket and passes it by
// reference. The socket is a local of one turn of the loop.
#include "mini_coro.h"
#include <memory>

struct Socket {
  std::unique_ptr<std::string> inbox;

  Task<int> read() {
    co_await yield();
    co_return consume(*inbox);
  }
};

struct Acceptor {
  Task<Socket> accept() {
    co_await yield();
    co_return Socket{std::make_unique<std::string>(make_text())};
  }
};

int echoed = 0;

#if BUG
Task<> echo(Socket &&socket) {
#else
Task<> echo(Socket socket) {
#endif
  echoed += co_await socket.read();
}

Task<> listen(int clients) {
  Acceptor acceptor;
  while (clients-- > 0) {
    Socket socket = co_await acceptor.accept();
    spawn(echo(std::move(socket)));
  }
}

int main() {
  sync_wait(listen(2));
  check(echoed == 2 * consume(make_text()));
}
