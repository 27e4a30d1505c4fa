// A file awaiter submits a read and then stores the ticket it got back.
// A cached page completes inside submit, so the coroutine and its awaiter are already gone.
#include "mini_coro.h"
#include <functional>
#include <map>

class Disk {
public:
  int next_ticket() const { return issued_ + 1; }

  int submit(int page, std::function<void(int)> done) {
    int ticket = ++issued_;
    if (auto hit = cache_.find(page); hit != cache_.end())
      done(hit->second);
    else
      queued_.emplace_back(page, std::move(done));
    return ticket;
  }

  void poll() {
    for (auto &[page, done] : std::exchange(queued_, {}))
      done(cache_[page] = page * 2);
  }

private:
  std::map<int, int> cache_;
  std::vector<std::pair<int, std::function<void(int)>>> queued_;
  int issued_ = 0;
};

struct ReadPage {
  Disk &disk;
  int page;
  int ticket = 0;
  int contents = 0;

  bool await_ready() const { return false; }
  void await_suspend(std::coroutine_handle<> caller) {
    auto done = [this, caller](int value) {
      contents = value;
      caller.resume();
    };
#if BUG
    ticket = disk.submit(page, done); // expect: awaiter-use-after-handoff
#else
    ticket = disk.next_ticket();
    disk.submit(page, done);
#endif
  }
  int await_resume() const { return contents; }
};

Detached serve(Disk &disk, int page, int &sum) { sum += co_await ReadPage{disk, page}; }

int main() {
  Disk disk;
  int sum = 0;
  serve(disk, 5, sum);
  disk.poll();
  serve(disk, 5, sum);
  check(sum == 20);
}
