// The lock comes from a helper, and is held across a yield.
#include "reactor.h"
#include <mutex>
using namespace rx;

std::mutex mutex;
std::unique_lock<std::mutex> take() { return std::unique_lock(mutex); }
Stream<int> numbers() {
  auto lock = take();
#if !BUG
  lock.unlock();
#endif
  co_yield 1; // expect: lock-across-suspend
}
int main() {
  Stream<int> stream = numbers();
  stream.advance();
  require(mutex.try_lock());
  mutex.unlock();
}
