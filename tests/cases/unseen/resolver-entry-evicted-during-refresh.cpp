// A resolver refreshes a cache entry through a reference it took before asking upstream.
// The sweeper evicts the stale entry in the meantime.
#include "tide.h"
#include <string>
#include <unordered_map>

class Resolver {
  struct Entry {
    int address = 0;
    int expires = 0;
  };

public:
  tide::eventual<int> resolve(std::string name) {
    Entry &entry = slot(name); // expect: unstable-borrow
    if (entry.expires > now_)
      co_return entry.address;
    int address = co_await ask_upstream(name);
#if BUG
    entry.address = address;   // expect: unstable-borrow
    entry.expires = now_ + 30; // expect: unstable-borrow
#else
    slot(name) = Entry{address, now_ + 30};
#endif
    co_return address;
  }

  tide::eventual<> sweep(int rounds) {
    while (rounds-- > 0) {
      co_await tide::pause();
      ++now_;
      evict_expired();
    }
  }

private:
  Entry &slot(const std::string &name) { return cache_[name]; }

  void evict_expired() {
    for (auto it = cache_.begin(); it != cache_.end();)
      it = it->second.expires <= now_ ? cache_.erase(it) : std::next(it);
  }

  tide::eventual<int> ask_upstream(std::string name) {
    co_await tide::pause(4);
    co_return static_cast<int>(name.size());
  }

  std::unordered_map<std::string, Entry> cache_;
  int now_ = 0;
};

int main() {
  Resolver resolver;
  auto sweeper = resolver.sweep(3);
  insist(tide::finish(resolver.resolve("inventory")) == 9);
  insist(sweeper.settled());
}
