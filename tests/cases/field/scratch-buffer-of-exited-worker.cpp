// An encoder borrows the scratch buffer of its thread, and then hops to the main queue to write.
// The worker has exited by then, and its buffer with it.
#include "loom.h"

class Scratch {
  std::string bytes;

public:
  static Scratch &local() {
    thread_local Scratch instance;
    return instance;
  }
  std::string_view encode(char c) {
    bytes = long_word(c);
    return bytes;
  }
};

struct Transport {
  virtual void write(std::string_view bytes) = 0;
};
struct Counter final : Transport {
  int total = 0;
  void write(std::string_view bytes) override { total += weigh(bytes); }
};

loom::stray publish(loom::executor &cpu, loom::executor &io, Transport &out, char message) {
  co_await loom::move_to{cpu};
#if BUG
  std::string_view packet = Scratch::local().encode(message); // expect: thread-local-across-suspend
#else
  std::string packet(Scratch::local().encode(message));
#endif
  co_await loom::move_to{io}; // expect: thread-local-across-suspend
  out.write(packet);          // expect: thread-local-across-suspend
}

int main() {
  loom::event_queue io;
  Counter out;
  {
    loom::side_thread cpu;
    publish(cpu, io, out, 'm');
  }
  io.pump();
  insist(out.total > 0);
}
