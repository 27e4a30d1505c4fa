// Each class that derives from a fixture has its own fields.
#include "loom.h"
#include <memory>
extern loom::executor &pool;
struct Client {
  int calls = 0;
  loom::lazy<> call() {
    co_await loom::move_to{pool};
    ++calls;
  }
};
struct Fixture {
  std::unique_ptr<Client> client;
};
struct Calls : Fixture {
  loom::stray run() { co_await client->call(); }
  void start() { run(); }
};
struct Drops : Fixture {
  loom::stray run() { co_await client->call(); } // expect: unstable-borrow
  void start() { run(); }
  void arm(std::function<void()> &hook) {
    hook = [this] { client.reset(); };
  }
};
