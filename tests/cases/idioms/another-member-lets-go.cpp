// An object that a task has reached through one member stays when another member lets go.
#include "loom.h"
#include <map>
#include <memory>
#include <set>
loom::event_queue io;
struct Stream {
  int reads = 0;
  loom::stray read() {
    co_await loom::move_to{io};
    ++reads;
  }
};
struct Handle {
  std::shared_ptr<Stream> stream;
};
struct Peer {
  std::set<std::shared_ptr<Stream>> incoming;
  std::shared_ptr<Stream> outgoing;
};
void read(Handle &handle) { handle.stream->read(); }
void read(Peer &peer) { peer.outgoing->read(); } // expect: dangling-argument
void forget(Peer &peer, std::shared_ptr<Stream> stream) {
  io.submit([&peer, stream] {
    peer.incoming.erase(stream);
    peer.outgoing.reset();
  });
}

// A member lets go when the element that has it is erased.
struct Channel {
  int reads = 0;
  loom::stray read() {
    co_await loom::move_to{io};
    ++reads;
  }
};
struct Entry {
  std::shared_ptr<Channel> channel;
};
std::map<int, Entry> entries;
void read(Entry &entry) { entry.channel->read(); } // expect: dangling-argument
void forget(int key) {
  io.submit([key] { entries.erase(key); });
}
