// An object ends with its last owner, or when a task that is awaited deletes it.
#include "kit.h"
using namespace kit;
Detached reads(Handles &on, const std::string &text) { co_await Turn(on); touch(text); }

void copy_outlives(Handles &on) {
  auto kept = std::make_shared<std::string>(word());
  { auto copy = kept; reads(on, *copy); }
  on.run();
}
void first_lets_go(Handles &on) {
  auto first = std::make_shared<std::string>(word());
  auto second = first;
  reads(on, *first);
  first.reset();
  on.run();
}
void both_let_go(Handles &on) {
  auto first = std::make_shared<std::string>(word());
  auto second = first;
  reads(on, *first); // expect: dangling-argument
  first.reset();
  second.reset();
  on.run();
}
void moved_and_reset(Handles &on) {
  auto first = std::make_unique<std::string>(word());
  reads(on, *first); // expect: dangling-argument
  auto second = std::move(first);
  second.reset();
  on.run();
}

Lazy discard(Handles &on, std::string *text) { co_await Turn(on); delete text; }
Lazy reads_after(Handles &on) {
  std::string *text = new std::string(word()); // expect: escaping-borrow
  co_await discard(on, text);
  touch(*text);
}
Lazy reads_before(Handles &on) {
  std::string *text = new std::string(word());
  touch(*text);
  co_await discard(on, text);
}
