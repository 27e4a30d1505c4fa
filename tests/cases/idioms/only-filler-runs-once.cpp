// A start-up task awaits, and then fills an owner that nothing else fills.
#include "loom.h"
#include <memory>
struct Service {
  int calls = 0;
  loom::stray handle(loom::executor &loop) {
    co_await loom::move_to{loop};
    ++calls;
  }
};
void callOnce(Service *service, loom::executor &loop) { service->handle(loop); }
struct Replaced {
  int calls = 0;
  loom::stray handle(loom::executor &loop) {
    co_await loom::move_to{loop};
    ++calls;
  }
  void call(loom::executor &loop) { handle(loop); } // expect: dangling-argument
};
struct Restarted {
  int calls = 0;
  loom::stray handle(loom::executor &loop) {
    co_await loom::move_to{loop};
    ++calls;
  }
  void call(loom::executor &loop) { handle(loop); } // expect: dangling-argument
};
class Server {
  std::unique_ptr<Service> once;
  std::unique_ptr<Replaced> replaced;
  std::unique_ptr<Restarted> restarted;
  void listen() { once = std::make_unique<Service>(); }
  void restart() { restarted = std::make_unique<Restarted>(); }
  loom::stray startUp(loom::executor &loop) {
    co_await loom::move_to{loop};
    listen();
    replaced = std::make_unique<Replaced>();
    restart();
    co_await loom::move_to{loop};
    restart();
  }

public:
  Server() : replaced(std::make_unique<Replaced>()) {}
  void run(loom::executor &loop) { startUp(loop); }
};
