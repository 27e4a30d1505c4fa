// A factory starts a peer's heartbeat and then moves the peer into the roster. The closure is
// kept alive properly, but the `this` in it is still the factory's local.
#include "mini_coro.h"
#include <list>

// Keeps the closure in its own frame for as long as the closure's coroutine runs.
template <typename F> Detached run_async(F body) { co_await body(); }

class Peer {
  std::string address;
  int beats = 0;

public:
  explicit Peer(std::string a) : address(std::move(a)) {}
  int heard() const { return beats; }
  void start_heartbeat() {
    run_async([this]() -> Task<> { // expect: dangling-capture dangling-argument
      for (int i = 0; i < 3; ++i) {
        co_await yield();
        beats += consume(address) > 0; // expect: dangling-capture dangling-argument
      }
    });
  }
};

class Roster {
  std::list<Peer> peers;

public:
  Peer &connect(std::string address) {
    Peer peer(std::move(address));
#if BUG
    peer.start_heartbeat(); // expect: dangling-capture dangling-argument
#endif
    peers.push_back(std::move(peer));
#if !BUG
    peers.back().start_heartbeat();
#endif
    return peers.back();
  }
};

int main() {
  Roster roster;
  Peer &peer = roster.connect(make_text());
  run_all();
  check(peer.heard() == 3);
}
