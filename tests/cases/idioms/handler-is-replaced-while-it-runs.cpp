// A lambda coroutine's captures lie in the std::function that it was called through.
#include "kit.h"
using namespace kit;
Handles loop;
Callbacks events;
struct Form {
  std::function<Eager()> on_click;
  std::function<Eager(int)> on_key;
  Eager greet(std::string user) { co_await Turn(loop); touch(user); }
  void select(std::string user) {
    on_click = [user]() -> Eager { co_await Turn(loop); touch(user); };
    on_key = [this, user](int) { return greet(user); };
  }
  void click() { on_click(); } // expect: unstable-borrow
  void press() { on_key(1); }
};
void show(Form &form) {
  form.select(word());
  events.ready.push_back([&] { form.click(); form.press(); });
  events.ready.push_back([&] { form.select(word()); });
}
