// A wait ends the tasks that can end it, and no others.
#include "kit.h"
#include <atomic>
using namespace kit;
Detached reads(Handles &on, const std::string &text) { co_await Turn(on); touch(text); }
Detached signals(Handles &on, const std::string &text, std::latch &done) { co_await Turn(on); touch(text); done.count_down(); }
template <class Task> void block_on(Task task) {
  std::latch done(1);
  [](Task inner, std::latch &end) -> Detached { co_await inner; end.count_down(); }(std::move(task), done);
  done.wait();
}
Lazy lazily(const std::string &text) { touch(text); co_return; }
void later(std::function<void()> callback);

void by_latch(Handles &on) { std::string text; std::latch done(1); signals(on, text, done); done.wait(); }
void by_wrapper() { std::string text; block_on(lazily(text)); }
void by_callback(Handles &on) { std::string text; std::latch done(1); reads(on, text); later([&] { done.count_down(); }); done.wait(); }
void by_thread(Handles &on) { std::string text; reads(on, text); std::thread([&] { on.run(); }).join(); }
void by_own_loop() { std::string text; Handles first, second; reads(first, text); second.run(); first.run(); }

void other_task(Handles &on) {
  std::string text, other;
  std::latch done(1);
  signals(on, text, done);
  reads(on, other); // expect: dangling-argument
  done.wait();
}
void other_loop(Handles &on) { std::string text; Handles idle; reads(on, text); idle.run(); } // expect: dangling-argument

// An exchange publishes whatever it returns.
std::atomic<std::string *> slot;
Lazy publishes() { std::string text; if (slot.exchange(&text)) std::abort(); co_return; } // expect: escaping-borrow
