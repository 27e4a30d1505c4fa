// lock() and unlock() by hand, around a suspension.
#include "reactor.h"
#include <mutex>
using namespace rx;

std::mutex mutex;
Fire update(Reactor &r) {
  require(mutex.try_lock());
  mutex.unlock();
  mutex.lock();
#if !BUG
  mutex.unlock();
#endif
  co_await r.tick(); // expect: lock-across-suspend
#if BUG
  mutex.unlock();
#endif
}
int main() {
  Reactor r;
  update(r);
  update(r);
  r.spin();
}
