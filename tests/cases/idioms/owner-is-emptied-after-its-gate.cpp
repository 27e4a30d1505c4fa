// stop() waits for the tasks that were counted in, and start() fills the owners before it starts them.
#include "kit.h"
using namespace kit;
Handles loop;
struct Group { int count = 0; void add() { ++count; } void done() { --count; } Lazy wait() { while (count) co_await Turn(loop); } };
struct Socket { std::string data; Lazy read() { co_await Turn(loop); touch(data); } };
struct Session : std::enable_shared_from_this<Session> {
  Group group;
  std::unique_ptr<Socket> counted, uncounted;
  Detached receive() { auto self = shared_from_this(); group.add(); co_await counted->read(); group.done(); }
  Detached probe() { auto self = shared_from_this(); co_await uncounted->read(); } // expect: unstable-borrow
  Detached stop() { auto self = shared_from_this(); co_await group.wait(); counted.reset(); uncounted.reset(); }
  void run() { receive(); }
  void check() { probe(); }
  void close() { stop(); }
};
struct Client : std::enable_shared_from_this<Client> {
  std::unique_ptr<Socket> socket;
  Detached receive() { auto self = shared_from_this(); co_await socket->read(); }
  void start(bool secure) { if (secure) socket = std::make_unique<Socket>(); else socket.reset(new Socket); receive(); }
};
struct Server : std::enable_shared_from_this<Server> {
  Detached accept() { auto self = shared_from_this(); for (;;) { co_await Turn(loop); std::make_shared<Client>()->start(true); } }
  void run() { accept(); }
};
struct Transport : std::enable_shared_from_this<Transport> {
  Group timers, handshakes;
  std::unique_ptr<Socket> socket;
  Detached reload() { auto self = shared_from_this(); timers.add(); co_await socket->read(); timers.done(); }
  Detached stop() { auto self = shared_from_this(); co_await timers.wait(); co_await handshakes.wait(); socket.reset(); }
  void run() { reload(); }
  void close() { stop(); }
};
