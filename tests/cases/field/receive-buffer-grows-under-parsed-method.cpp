// A request parser keeps a view of the method in its receive buffer, and then awaits the rest of
// the body. Receiving more appends to the buffer, which moves.
#include "loom.h"

class Transport {
  loom::executor &loop;
  std::deque<std::string> packets;

public:
  Transport(loom::executor &e, std::deque<std::string> p) : loop(e), packets(std::move(p)) {}
  loom::lazy<std::string> receive() {
    co_await loom::move_to{loop};
    std::string packet = std::move(packets.front());
    packets.pop_front();
    co_return packet;
  }
};

class Parser {
  Transport &transport;
  std::string buffer;

  loom::lazy<> fill(std::size_t size) {
    while (buffer.size() < size) {
      std::string packet = co_await transport.receive();
      buffer.append(packet); // expect: unstable-borrow
    }
  }
  std::string_view first_word() const {
    return std::string_view(buffer).substr(0, buffer.find(' '));
  }

public:
  int uploads = 0;
  explicit Parser(Transport &t) : transport(t) {}
  loom::lazy<> next_request() {
    co_await fill(64);
#if BUG
    auto method = first_word(); // expect: unstable-borrow
#else
    std::string method(first_word());
#endif
    co_await fill(1024);
    if (method == "PUT") // expect: unstable-borrow
      ++uploads;
    buffer.clear();
  }
};

int main() {
  loom::event_queue loop;
  Transport transport(loop, {"PUT " + long_word(), std::string(1000, 'b')});
  Parser parser(transport);
  loom::launch(loop, parser.next_request());
  loop.pump();
  insist(parser.uploads == 1);
}
