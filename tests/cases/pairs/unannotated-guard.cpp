// A guard is known by what its constructor does.
#include "reactor.h"
#include <shared_mutex>
using namespace rx;

struct Reading {
  std::shared_mutex &mutex;
  explicit Reading(std::shared_mutex &m) : mutex(m) { mutex.lock_shared(); }
  ~Reading() { mutex.unlock_shared(); }
};
std::shared_mutex mutex;
Job<int> constant() { co_return 1; }
Fire query(Reactor &r) {
  Reading guard(mutex);
#if BUG
  co_await r.tick(); // expect: lock-across-suspend
#else
  co_await std::suspend_never{};
  co_await constant();
#endif
}
int main() {
  Reactor r;
  query(r);
  require(mutex.try_lock());
  mutex.unlock();
}
