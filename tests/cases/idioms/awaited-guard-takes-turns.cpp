// A mutex need have no unlock(): what is awaited only for its destructor is its guard.
#include "kit.h"
using namespace kit;
Handles loop;
struct Unit { ~Unit(); };
struct Acquire : std::suspend_always {
  void await_suspend(std::coroutine_handle<>);
  Unit await_resume();
};
struct Log {
  std::unique_ptr<std::string> segment, index;
  Eager flush() {
    Unit held = co_await Acquire{};
    std::string &open = *segment;
    std::string &keys = *index; // expect: unstable-borrow
    co_await Turn(loop);
    touch(open);
    touch(keys); // expect: unstable-borrow
  }
  Eager roll() {
    Unit held = co_await Acquire{};
    segment.reset();
  }
  Eager compact() {
    co_await Turn(loop);
    index.reset();
  }
};
Lazy all(Log &log) {
  Eager flushing = log.flush(), rolling = log.roll(), compacting = log.compact();
  co_await flushing;
  co_await rolling;
  co_await compacting;
}
