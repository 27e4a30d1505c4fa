// A helper encodes a frame into a local buffer and returns the lazy write unawaited.
// The write holds a span of the buffer, which is freed when the helper returns.
#include "loom.h"
#include <algorithm>
#include <span>
#include <string>
#include <vector>

struct Stream {
  loom::executor &io;
  std::vector<char> wire;

  loom::lazy<size_t> write_some(std::span<const char> bytes) {
    co_await loom::move_to{io};
    size_t count = std::min<size_t>(bytes.size(), 4);
    wire.insert(wire.end(), bytes.begin(), bytes.begin() + count);
    co_return count;
  }

  loom::lazy<> write_all(std::span<const char> bytes) {
    while (!bytes.empty())
      bytes = bytes.subspan(co_await write_some(bytes));
  }
};

static std::vector<char> encode(char opcode, const std::string &payload) {
  std::vector<char> frame{opcode, static_cast<char>(payload.size())};
  frame.insert(frame.end(), payload.begin(), payload.end());
  return frame;
}

static loom::lazy<> send_frame(Stream &stream, char opcode, std::string payload) {
  std::vector<char> frame = encode(opcode, payload);
#if BUG
  return stream.write_all(frame);
#else
  co_await stream.write_all(frame);
#endif
}

static loom::lazy<> greet(Stream &stream) {
  co_await send_frame(stream, 1, "hello");
  co_await send_frame(stream, 8, "");
}

int main() {
  loom::event_queue io;
  Stream stream{io, {}};
  loom::launch(io, greet(stream));
  io.pump();
  insist(stream.wire.size() == 9);
}
