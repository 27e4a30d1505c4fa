// A lock guard lives in a smart pointer, and another in an optional.
#include "reactor.h"
#include <mutex>
using namespace rx;

std::mutex first, second;
Fire update(Reactor &r) {
  auto boxed = std::make_unique<std::lock_guard<std::mutex>>(first);
  std::optional<std::unique_lock<std::mutex>> maybe;
  maybe.emplace(second);
  maybe->unlock();
#if !BUG
  boxed.reset();
#endif
  co_await r.tick(); // expect: lock-across-suspend
}
int main() {
  Reactor r;
  update(r);
  require(std::try_lock(first, second) == -1);
  first.unlock();
  second.unlock();
  r.spin();
}
