// A wait that is inside a callee is the caller's too.
#include "loom.h"
#include <atomic>
#include <memory>
#include <string>
extern loom::executor &pool;
void use(const std::string &);
loom::lazy<> reader(const std::string &text) {
  co_await loom::move_to{pool};
  use(text);
}
class Group {
  struct State {
    std::atomic<int> active;
  };
  std::shared_ptr<State> state = std::make_shared<State>();
  static loom::stray run(std::shared_ptr<State> state, loom::lazy<> work) {
    co_await work;
    --state->active;
  }

public:
  void spawn(loom::lazy<> work) {
    ++state->active;
    run(state, std::move(work));
  }
  loom::lazy<> join() {
    while (state->active > 0)
      co_await loom::move_to{pool};
  }
  void spin() {
    while (state->active > 0)
      std::this_thread::yield();
  }
};
loom::lazy<> joins() {
  std::string text = "text";
  Group group;
  group.spawn(reader(text));
  co_await group.join();
}
void spins() {
  std::string text = "text";
  Group group;
  group.spawn(reader(text));
  group.spin();
}
loom::lazy<> joinsAnother() {
  std::string text = "text";
  Group group, other;
  group.spawn(reader(text)); // expect: escaping-borrow
  co_await other.join();
}
loom::lazy<> joinsTooEarly() {
  std::string text = "text";
  Group group;
  co_await group.join();
  group.spawn(reader(text)); // expect: escaping-borrow
}
