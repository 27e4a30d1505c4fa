// The ways in which servers keep their sessions alive, and fail to.
#include <asio/as_tuple.hpp>
#include <asio/co_spawn.hpp>
#include <asio/detached.hpp>
#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/steady_timer.hpp>
#include <asio/use_awaitable.hpp>
#include <list>
#include <map>
using asio::awaitable, asio::co_spawn, asio::detached;
asio::any_io_executor here;
awaitable<void> io();
void use(int);

namespace launched {
struct Forgets : std::enable_shared_from_this<Forgets> {
  int bytes;
  awaitable<void> run() { co_await io(); use(bytes); }
  void start() {
    co_spawn(here, [self = shared_from_this()] { return self->run(); }, detached);
    co_spawn(here, [this] { return run(); }, detached); // expect: dangling-argument
  }
};
struct HoldsInStarter : std::enable_shared_from_this<HoldsInStarter> {
  int bytes;
  awaitable<void> run() { co_await io(); use(bytes); }
  void start() {
    auto self = shared_from_this();
    co_spawn(here, self->run(), detached); // expect: dangling-argument
  }
};
struct Outlasted : std::enable_shared_from_this<Outlasted> {
  int bytes;
  awaitable<void> run() { co_await io(); use(bytes); }
  void start() {
    co_spawn(here, [self = shared_from_this()] { return self->run(); }, detached);
    co_spawn(here, run(), detached);
  }
};
std::vector<std::shared_ptr<Outlasted>> kept;
awaitable<void> listen() {
  for (;;) {
    co_await io();
    std::make_shared<Forgets>()->start();
    auto held = std::make_shared<HoldsInStarter>();
    held->start();
  }
}
void keep() {
  auto server = std::make_shared<Outlasted>();
  server->start();
  kept.push_back(server);
}
void serve(asio::io_context &loop) {
  auto server = std::make_shared<Outlasted>();
  server->start();
  loop.run();
}
} // namespace launched

namespace cancelled {
struct Member;
std::vector<std::shared_ptr<Member>> room;
struct Member : std::enable_shared_from_this<Member> {
  asio::ip::tcp::socket socket;
  asio::steady_timer wake;
  char data[8];
  awaitable<void> read() { co_await socket.async_read_some(asio::buffer(data)); }
  awaitable<void> serve() { co_await read(); wake.cancel(); room.clear(); }
  awaitable<void> ignores() {
    while (socket.is_open())
      co_await wake.async_wait(asio::as_tuple);
  }
  awaitable<void> throws() {
    while (socket.is_open())
      co_await wake.async_wait(asio::use_awaitable);
  }
  awaitable<void> tests() {
    while (socket.is_open())
      if (auto [failed] = co_await wake.async_wait(asio::as_tuple); failed)
        break;
  }
  void start() {
    co_spawn(here, [self = shared_from_this()] { return self->serve(); }, detached);
    co_spawn(here, ignores(), detached); // expect: dangling-argument
    co_spawn(here, throws(), detached);
    co_spawn(here, tests(), detached);
  }
};
} // namespace cancelled

namespace watched {
struct Peer : std::enable_shared_from_this<Peer> {
  int beats;
  awaitable<void> beat(std::weak_ptr<Peer> alive) {
    do {
      use(beats);
      co_await io();
    } while (!alive.expired());
  }
  void start() { co_spawn(here, beat(weak_from_this()), detached); }
};
std::map<int, std::shared_ptr<Peer>> peers;
awaitable<void> reap() { co_await io(); peers.erase(1); }
} // namespace watched

namespace one_room {
struct Room {
  std::list<int> guests, seats;
  awaitable<void> serve(int guest) {
    guests.push_back(guest);
    for (int other : guests) { // expect: unstable-borrow
      co_await io();
      use(other);
    }
    guests.remove(guest);
    int &own = seats.emplace_back(guest);
    co_await io();
    seats.remove(own);
  }
  awaitable<void> listen() {
    for (int guest = 0;; ++guest) {
      co_await io();
      co_spawn(here, serve(guest), detached);
    }
  }
};
} // namespace one_room

namespace shared_room {
struct Room {
  std::list<int> guests;
  awaitable<void> tell() {
    for (int guest : guests) { // expect: unstable-borrow
      co_await io();
      use(guest);
    }
  }
  void leave(int guest) { guests.remove(guest); }
};
struct Session : std::enable_shared_from_this<Session> {
  Room &shared;
  std::vector<int> unsent;
  awaitable<void> flush() {
    for (int each : unsent) {
      co_await io();
      use(each);
    }
  }
  awaitable<void> run() {
    co_await shared.tell();
    co_await flush();
    unsent.clear();
    shared.leave(1);
  }
  void start() { co_spawn(here, [self = shared_from_this()] { return self->run(); }, detached); }
};
} // namespace shared_room

namespace reloaded {
struct Settings {
  std::vector<int> ports;
};
struct Client {
  std::shared_ptr<Settings> settings;
  awaitable<void> borrows() {
    for (int port : settings->ports) { // expect: unstable-borrow
      co_await io();
      use(port);
    }
  }
  awaitable<void> copies() {
    auto current = settings;
    for (int port : current->ports) {
      co_await io();
      use(port);
    }
  }
  awaitable<void> reload() {
    for (;;) {
      co_await io();
      settings = std::make_shared<Settings>();
    }
  }
  void start() {
    co_spawn(here, borrows(), detached);
    co_spawn(here, copies(), detached);
    co_spawn(here, reload(), detached);
  }
};
} // namespace reloaded

namespace posted {
awaitable<void> put(std::string_view text) { co_await io(); use(text[0]); }
void owned(std::string text) {
  asio::post(here, [text] { co_spawn(here, put(text), detached); }); // expect: any
}
void shared(std::shared_ptr<std::string> text) {
  asio::post(here, [text] { co_spawn(here, put(*text), detached); });
}
} // namespace posted
