// A loop can wait for tasks by a test that is in its body.
#include "loom.h"
#include <atomic>
#include <string>
void use(const std::string &);
loom::stray work(loom::executor &pool, const std::string &text, std::atomic<int> &done) {
  co_await loom::move_to{pool};
  use(text);
  ++done;
}
void pollsThroughAVariable(loom::executor &pool, int wanted) {
  std::string text(80, 't');
  std::atomic<int> done = 0;
  work(pool, text, done);
  while (true) {
    std::this_thread::yield();
    int seen = done.load();
    int missing = wanted - seen;
    if (missing == 0)
      break;
  }
}
void onlyLooks(loom::executor &pool, int turns) {
  std::string text(80, 't');
  std::atomic<int> done = 0;
  work(pool, text, done); // expect: dangling-argument
  while (true) {
    int seen = done.load();
    use(std::to_string(seen));
    if (--turns == 0)
      break;
  }
}
