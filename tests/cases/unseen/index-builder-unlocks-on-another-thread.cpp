// Adding an index holds a thread-owned mutex while it waits for the fill to finish.
// The fill resumes it on a worker, so a different thread unlocks the mutex.
#include "mini_coro.h"
#include <mutex>
#include <set>

// Checks the rule that the standard mutex only assumes.
class CheckedMutex {
public:
  void lock() {
    inner_.lock();
    owner_ = std::this_thread::get_id();
  }
  void unlock() {
    check(owner_ == std::this_thread::get_id());
    inner_.unlock();
  }

private:
  std::mutex inner_;
  std::thread::id owner_;
};

class Collection {
public:
  Task<bool> add_index(std::string field) {
    std::unique_lock guard(catalog_mutex_);
    if (!reserved_.insert(field).second)
      co_return false;
#if BUG
    co_await fill(field);
#else
    guard.unlock();
    co_await fill(field);
    guard.lock();
#endif
    usable_.insert(field);
    co_return true;
  }

private:
  Task<> fill(std::string field) {
    co_await hop_thread();
    check(consume(field) > 0);
  }

  CheckedMutex catalog_mutex_;
  std::set<std::string> reserved_, usable_;
};

int main() {
  Collection collection;
  check(sync_wait(collection.add_index("email")));
  check(!sync_wait(collection.add_index("email")));
}
