// A coroutine reads a request's head into a local buffer and returns the parsed form.
// The parsed form holds views of that buffer, which dies with the coroutine's locals.
#include "loom.h"

loom::event_queue io;
struct Stream {
  loom::lazy<std::string> read_line() {
    co_await loom::move_to{io};
    co_return "GET /" + long_word('p');
  }
};

struct Head {
  std::string_view method, target;
};
Head parse_head(std::string_view line) {
  auto space = line.find(' ');
  return {line.substr(0, space), line.substr(space + 1)};
}

#if BUG
loom::lazy<Head> read_head(Stream &stream) {
  std::string buffer = co_await stream.read_line(); // expect: escaping-borrow
  Head head = parse_head(buffer);
  co_return head; // expect: escaping-borrow
}
#else
loom::lazy<Head> read_head(Stream &stream, std::string &buffer) {
  buffer = co_await stream.read_line();
  Head head = parse_head(buffer);
  co_return head;
}
#endif

loom::lazy<> serve(Stream &stream, int &routed) {
#if BUG
  Head head = co_await read_head(stream);
#else
  std::string buffer;
  Head head = co_await read_head(stream, buffer);
#endif
  routed = weigh(head.target); // expect: escaping-borrow
}

int main() {
  Stream stream;
  int routed = 0;
  loom::launch(io, serve(stream, routed));
  io.pump();
  insist(routed > 0);
}
