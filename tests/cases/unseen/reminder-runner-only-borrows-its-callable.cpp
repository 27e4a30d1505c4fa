// A helper runs a coroutine lambda in the background through an inner
// coroutine. The inner one takes the lambda by reference, so nobody keeps the
// captures.
#include "mini_coro.h"

#if BUG
template <typename F> Detached drive(F &body) {
#else
template <typename F> Detached drive(F body) {
#endif
  auto task = body();
  co_await task;
}

template <typename F> void run_async(F &&body) {
  std::decay_t<F> own = std::forward<F>(body);
  drive(own);
}

Task<> sleep_for(int ticks) {
  while (ticks-- > 0)
    co_await yield();
}

struct Reminders {
  int shown = 0;

  void add(std::string text, int delay) {
    run_async([this, text, delay]() -> Task<> {
      co_await sleep_for(delay);
      shown += consume(text);
    });
  }
};

int main() {
  Reminders reminders;
  reminders.add(make_text(), 2);
  run_all();
  check(reminders.shown == consume(make_text()));
}
