// try_lock holds the mutex on one of the two branches.
#include "reactor.h"
#include <mutex>
using namespace rx;

std::mutex table;
Job<> update(Reactor &r) {
  while (!table.try_lock())
    co_await r.tick();
#if BUG
  co_await r.tick(); // expect: lock-across-suspend
#endif
  table.unlock();
  co_await r.tick();
}
Job<> expect_unlocked() {
  std::thread([] { require(std::unique_lock(table, std::try_to_lock).owns_lock()); }).join();
  co_return;
}
int main() {
  Reactor r;
  r.launch(update(r));
  r.finish(expect_unlocked());
}
