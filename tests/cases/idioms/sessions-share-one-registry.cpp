// Runs of one task meet in a container that they all reach.
#include "kit.h"
#include <map>
using namespace kit;
Handles loop;
int next_key();
struct Peer {
  int sent = 0;
};

namespace referred_to {
struct Room {
  std::map<int, Peer> peers;
  void leave(int key) { peers.erase(key); }
  Lazy tell_all() {
    for (auto &[key, peer] : peers) // expect: unstable-borrow
      co_await Turn(loop);
  }
};
struct Seat {
  Room &room;
  int key;
  ~Seat() { room.leave(key); }
};
struct Session {
  Room &room;
  Lazy serve(int key) {
    Seat seat{room, key};
    co_await room.tell_all();
  }
};
Session &accepted();
Detached listen() {
  for (;; co_await Turn(loop))
    launch(loop, accepted().serve(next_key()));
}
} // namespace referred_to

namespace each_has_its_own {
struct Room {
  std::map<int, Peer> peers;
  void leave(int key) { peers.erase(key); }
  Lazy tell_all() {
    for (auto &[key, peer] : peers)
      co_await Turn(loop);
  }
};
struct Session {
  Room room;
  Lazy serve(int key) {
    co_await room.tell_all();
    room.leave(key);
  }
};
Session &accepted(int key);
Detached listen() {
  for (;; co_await Turn(loop))
    launch(loop, accepted(next_key()).serve(next_key()));
}
} // namespace each_has_its_own

namespace one_run_at_a_time {
struct Outbox {
  std::map<int, Peer> peers;
  bool flushing = false;
  void forget(int key) { peers.erase(key); }
  Lazy tell_all() {
    for (auto &[key, peer] : peers)
      co_await Turn(loop);
  }
  Lazy flush() {
    if (flushing)
      co_return;
    flushing = true;
    co_await tell_all();
    forget(next_key());
    flushing = false;
  }
};
struct Session {
  Outbox &outbox;
  Lazy serve() { co_await outbox.flush(); }
};
Session &accepted(int key);
Detached listen() {
  for (;; co_await Turn(loop))
    launch(loop, accepted(next_key()).serve());
}
} // namespace one_run_at_a_time
