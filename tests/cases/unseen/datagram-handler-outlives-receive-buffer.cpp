// A datagram server parses each packet in place and launches a handler for it.
// The parsed message points into a receive buffer that is freed when the read returns.
#include "loom.h"
#include <span>
#include <vector>

struct Message {
  int opcode;
  std::span<const unsigned char> body;
};

static Message parse(const std::vector<unsigned char> &packet) {
  return {packet.front(), std::span(packet).subspan(1)};
}

class StatsServer {
public:
  explicit StatsServer(loom::executor &io) : io_(io) {}

  void on_readable() {
    std::vector<unsigned char> packet = receive();
    if (packet.empty())
      return;
#if BUG
    Message message = parse(packet);
    loom::launch(io_, handle(message)); // expect: dangling-argument
#else
    loom::launch(io_, handle_packet(std::move(packet)));
#endif
  }

  int total() const { return total_; }

private:
  std::vector<unsigned char> receive() { return {7, 1, 2, 3, 4}; }

  loom::lazy<> handle_packet(std::vector<unsigned char> packet) {
    co_await handle(parse(packet));
  }

  loom::lazy<> handle(Message message) {
    if (message.opcode != 7)
      co_return;
    co_await loom::move_to{io_};
    for (unsigned char sample : message.body)
      total_ += sample;
  }

  loom::executor &io_;
  int total_ = 0;
};

int main() {
  loom::event_queue io;
  StatsServer server(io);
  server.on_readable();
  server.on_readable();
  io.pump();
  insist(server.total() == 20);
}
