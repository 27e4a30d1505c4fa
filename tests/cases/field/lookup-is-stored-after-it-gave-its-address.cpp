// An awaiter's constructor makes a callback with `this`. The awaiter is then moved into a slot, and
// the callback writes to the old one.
#include "loom.h"
#include <memory>

class Lookup {
  loom::executor &loop;
  std::function<void()> answered;
  std::coroutine_handle<> waiting;
  std::string address;

  void arm() {
    answered = [this] {
      address = long_word('a');
      waiting.resume();
    };
  }

public:
#if BUG
  explicit Lookup(loom::executor &e)
      : loop(e), answered([this] { // expect: escaping-borrow
          address = long_word('a');
          waiting.resume();
        }) {}
#else
  explicit Lookup(loom::executor &e) : loop(e) {}
#endif
  bool await_ready() const { return false; }
  void await_suspend(std::coroutine_handle<> h) {
    waiting = h;
    if (!answered)
      arm();
    loop.submit(answered);
  }
  std::string await_resume() { return address; }
};

loom::stray connect(loom::executor &loop, std::string &peer) {
  auto made = std::make_unique<Lookup>(loop);
  Lookup lookup = std::move(*made);
  made.reset();
  peer = co_await lookup;
}

int main() {
  loom::event_queue loop;
  std::string peer;
  connect(loop, peer);
  loop.pump();
  insist(!peer.empty());
}
