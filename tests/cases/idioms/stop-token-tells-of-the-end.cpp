// A task asks its own stop token before it goes back to its object.
#include "loom.h"
#include <stop_token>
struct Watchdog {
  std::stop_source stop;
  int barks = 0;
  ~Watchdog() { stop.request_stop(); }
  loom::stray asksFirst(loom::executor &timer) {
    std::stop_token token = stop.get_token();
    co_await loom::move_to{timer};
    if (!token.stop_requested())
      ++barks;
  }
  loom::stray asksTooEarly(loom::executor &timer) {
    std::stop_token token = stop.get_token();
    while (!token.stop_requested()) {
      co_await loom::move_to{timer};
      ++barks;
    }
  }
};
void safe(loom::executor &timer) {
  Watchdog dog;
  dog.asksFirst(timer);
}
void late(loom::executor &timer) {
  Watchdog dog;
  dog.asksTooEarly(timer); // expect: dangling-argument
}
