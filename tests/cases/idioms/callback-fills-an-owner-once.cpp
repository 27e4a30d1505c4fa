// A member's only assignment replaces its object if one object can see it twice.
#include "loom.h"
#include <memory>
loom::event_queue io;
struct Index {
  int updates = 0;
  loom::lazy<> update() {
    co_await loom::move_to{io};
    ++updates;
  }
};
class Server {
  std::unique_ptr<Index> once, again;
  void rebuild() { again = std::make_unique<Index>(); }

public:
  Server() { rebuild(); }
  loom::stray onChange() {
    co_await once->update();
    co_await again->update(); // expect: unstable-borrow
  }
  void listen() {
    io.submit([this] { once = std::make_unique<Index>(); });
    io.submit([this] { rebuild(); });
    io.submit([this] { onChange(); });
  }
};
