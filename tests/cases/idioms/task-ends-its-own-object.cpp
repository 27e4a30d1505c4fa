// A member coroutine has its object destroyed, and goes on with it.
#include "loom.h"
#include <map>
#include <memory>
loom::event_queue io;

struct Call {
  int retries = 0;
  loom::lazy<> hangUp() {
    co_await loom::move_to{io};
    delete this;
  }
  loom::stray countsAfterwards() {
    co_await hangUp();
    ++retries; // expect: escaping-borrow
  }
  loom::stray countsFirst() {
    ++retries;
    co_await hangUp();
  }
};

struct Hub;
struct Chatty {
  Hub &hub;
  int served = 0;
  loom::stray serve();
};
struct Quiet {
  Hub &hub;
  int served = 0;
  loom::stray serve();
};
struct Hub {
  std::map<int, std::unique_ptr<Chatty>> chatty;
  std::map<int, std::unique_ptr<Quiet>> quiet;
  void dropChatty() { chatty.erase(1); }
  void dropQuiet() { quiet.erase(1); }
  void start() {
    chatty.at(1)->serve(); // expect: dangling-argument
    quiet.at(1)->serve();
  }
};
loom::stray Chatty::serve() {
  co_await loom::move_to{io};
  hub.dropChatty();
  ++served;
}
loom::stray Quiet::serve() {
  co_await loom::move_to{io};
  ++served;
  hub.dropQuiet();
}
