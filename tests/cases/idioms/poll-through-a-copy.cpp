// A wait copies its atomic into a variable, and tests that.
#include "loom.h"
#include <atomic>
class Condition {
  std::atomic<int> value{0};

public:
  void set() { value = 1; }
  void wait() {
    int seen = value.load();
    while (seen == 0)
      seen = value.load();
  }
};
loom::stray work(loom::executor &pool, Condition &done) {
  co_await loom::move_to{pool};
  done.set();
}
void block(loom::executor &pool) {
  Condition done;
  work(pool, done);
  done.wait();
}
