// A scope guard that keeps its callback in a std::function.
#include "reactor.h"
#include <mutex>
using namespace rx;

struct Defer {
  std::function<void()> action;
  ~Defer() { action(); }
};
std::mutex mutex;
Fire update(Reactor &r) {
  mutex.lock();
#if BUG
  Defer unlock{[] { mutex.unlock(); }};
#else
  {
    Defer unlock{[] { mutex.unlock(); }};
  }
#endif
  co_await r.tick(); // expect: lock-across-suspend
}
int main() {
  Reactor r;
  update(r);
  require(mutex.try_lock());
  mutex.unlock();
  r.spin();
}
