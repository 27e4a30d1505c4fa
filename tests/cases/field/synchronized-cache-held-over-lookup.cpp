// A resolver takes its cache through a locking pointer and still holds it while it asks upstream.
// The next query on the same loop finds the mutex taken by a coroutine that cannot run.
#include "loom.h"
#include <map>
#include <mutex>

loom::event_queue io;
template <typename T> class Synchronized {
  std::timed_mutex mutex;
  T value;

public:
  class Locked {
    std::unique_lock<std::timed_mutex> lock;
    T *target;

  public:
    explicit Locked(Synchronized &s) : lock(s.mutex, std::chrono::milliseconds(100)), target(&s.value) {
      insist(lock.owns_lock());
    }
    T *operator->() const { return target; }
  };
  Locked wlock() { return Locked(*this); }
};

loom::lazy<int> ask_upstream(std::string host) {
  co_await loom::move_to{io};
  co_return weigh(host);
}

class Resolver {
  Synchronized<std::map<std::string, int>> cache;

public:
  loom::lazy<> warm(std::string host) {
#if BUG
    auto entries = cache.wlock(); // expect: lock-across-suspend
    if (entries->count(host))
      co_return;
    int address = co_await ask_upstream(host); // expect: lock-across-suspend
    entries->emplace(host, address);
#else
    if (cache.wlock()->count(host))
      co_return;
    int address = co_await ask_upstream(host);
    cache.wlock()->emplace(host, address);
#endif
  }
};

int main() {
  Resolver resolver;
  loom::launch(io, resolver.warm("one"));
  loom::launch(io, resolver.warm("two"));
  io.pump();
}
