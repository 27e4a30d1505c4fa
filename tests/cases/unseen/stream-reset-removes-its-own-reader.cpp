// A stream's read loop awaits the multiplexer's frame handler. A reset frame makes the handler
// retire the stream, and the loop goes on to test a member of it.
#include "mini_coro.h"
#include <deque>
#include <memory>
#include <unordered_map>

enum class Frame { data, reset };

struct FrameSink {
  virtual Task<> on_frame(int stream, Frame frame) = 0;
  virtual ~FrameSink() = default;
};

class Stream : public std::enable_shared_from_this<Stream> {
  int id;
  FrameSink &sink;
  std::deque<Frame> inbox;

public:
  Stream(int i, FrameSink &s, std::deque<Frame> frames)
      : id(i), sink(s), inbox(std::move(frames)) {}
  Task<> read_loop() {
#if !BUG
    auto self = shared_from_this();
#endif
    while (!inbox.empty()) { // expect: dangling-argument unstable-borrow
      Frame frame = inbox.front();
      inbox.pop_front();
      co_await sink.on_frame(id, frame); // expect: dangling-argument unstable-borrow
    }
  }
};

class Multiplexer final : public FrameSink {
  std::unordered_map<int, std::shared_ptr<Stream>> streams;

public:
  void accept(int id, std::deque<Frame> frames) {
    auto stream = std::make_shared<Stream>(id, *this, std::move(frames));
    streams.emplace(id, stream);
    spawn(stream->read_loop()); // expect: dangling-argument unstable-borrow
  }
  Task<> on_frame(int stream, Frame frame) override {
    co_await yield();
    if (frame == Frame::reset)
      streams.erase(stream); // expect: dangling-argument unstable-borrow
  }
  bool quiet() const { return streams.empty(); }
};

int main() {
  Multiplexer mux;
  mux.accept(1, {Frame::data, Frame::reset});
  run_all();
  check(mux.quiet());
}
