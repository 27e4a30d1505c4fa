// A handshake reads into a local header under a deadline. The deadline only stops the waiting:
// the handshake gives up and ends, and the slow read then fills a header that is gone.
#include "tide.h"
#include <array>

using Header = std::array<char, 32>;

struct Socket {
  int latency;
  tide::eventual<> read(Header &into) {
    co_await tide::pause(latency);
    for (char &c : into)
      c = 'h'; // expect: escaping-borrow dangling-argument
  }
};

// Gives false when the time is up. The operation is not cancelled.
tide::eventual<bool> within(int turns, tide::eventual<> operation) {
  while (!operation.settled() && turns-- > 0)
    co_await tide::pause();
  co_return operation.settled();
}

class Acceptor {
  int rejected = 0;

public:
  tide::eventual<bool> handshake(Socket &socket) {
#if BUG
    Header header{};
    auto reading = socket.read(header); // expect: escaping-borrow dangling-argument
#else
    auto storage = std::make_shared<Header>();
    Header &header = *storage;
    auto reading = socket.read(header).afterwards([storage] {});
#endif
    if (!co_await within(4, std::move(reading))) {
      ++rejected;
      co_return false; // expect: escaping-borrow dangling-argument
    }
    co_return header[0] == 'h';
  }
};

int main() {
  Acceptor acceptor;
  Socket quick{1}, slow{30};
  insist(tide::finish(acceptor.handshake(quick)));
  insist(!tide::finish(acceptor.handshake(slow)));
}
