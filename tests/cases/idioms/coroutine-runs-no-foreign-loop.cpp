// A coroutine's call of code without a body finishes no task, unless it may run a loop of its own.
#include "loom.h"
loom::event_queue io;
struct Reply {
  void set_body(std::string &&text);
};
struct Engine {
  void run();
};
Reply *make_reply();
loom::stray count_later(int &count) {
  co_await loom::move_to{io};
  ++count;
}
loom::lazy<> reply() {
  int count = 0;
  count_later(count); // expect: escaping-borrow
  make_reply()->set_body("done");
  Reply other;
  other.set_body("done");
  co_return;
}
loom::lazy<> run_own_loop() {
  int count = 0;
  Engine engine;
  count_later(count);
  engine.run();
  co_return;
}
