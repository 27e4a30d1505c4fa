// Building an index holds a mutex while it waits for a fill on another thread.
// The guard then unlocks on a thread that never locked.
#include "mini_coro.h"
#include <mutex>

class OwnedMutex {
  std::mutex inner;
  std::thread::id owner;

public:
  void lock() {
    inner.lock();
    owner = std::this_thread::get_id();
  }
  void unlock() {
    check(owner == std::this_thread::get_id());
    inner.unlock();
  }
};

class Atlas {
  OwnedMutex mutex;
  std::vector<int> indexes;

  Task<int> fill(int pages) {
    co_await hop_thread();
    co_return pages * 2;
  }

public:
  Task<size_t> create_index(int pages) {
#if BUG
    std::lock_guard guard(mutex);
    int entries = co_await fill(pages);
#else
    int entries = co_await fill(pages);
    std::lock_guard guard(mutex);
#endif
    indexes.push_back(entries);
    co_return indexes.size();
  }
};

int main() {
  Atlas atlas;
  check(sync_wait(atlas.create_index(4)) == 1);
}
