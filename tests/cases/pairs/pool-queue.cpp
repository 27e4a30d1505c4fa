// The handle goes into a locked queue, from which a worker takes it.
#include "reactor.h"
#include <mutex>
using namespace rx;

struct Pool {
  std::mutex mutex;
  std::deque<std::coroutine_handle<>> queue;
  void post(std::coroutine_handle<> job) {
    {
      std::lock_guard lock(mutex);
      queue.push_back(job);
    }
    std::thread([this] { work(); }).join();
  }
  void work() { queue.front().resume(); }
};
struct Schedule : std::suspend_always {
  Pool &pool;
  bool posted = false;
  void await_suspend(std::coroutine_handle<> self) {
#if BUG
    pool.post(self);
    posted = true; // expect: awaiter-use-after-handoff
#else
    posted = true;
    pool.post(self);
#endif
  }
};
Fire run(Pool &pool) { co_await Schedule{{}, pool}; }
int main() {
  Pool pool;
  run(pool);
}
