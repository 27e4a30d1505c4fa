// A completion resumes its waiter when it is released, in case the peer has
// died. It does not forget the handle after a normal call, and so resumes
// twice.
#include "mini_coro.h"
#include <memory>

class Completion {
  std::coroutine_handle<> waiter;

public:
  explicit Completion(std::coroutine_handle<> h) : waiter(h) {}
  Completion(const Completion &) = delete;
  ~Completion() {
    if (waiter)
      finish();
  }
  void finish() {
#if BUG
    waiter.resume();
#else
    std::exchange(waiter, {}).resume();
#endif
  }
};

struct Line {
  std::unique_ptr<Completion> pending;

  void confirmed() {
    auto done = std::move(pending);
    done->finish();
  }
};

struct Sent : std::suspend_always {
  Line &line;
  void await_suspend(std::coroutine_handle<> h) {
    line.pending = std::make_unique<Completion>(h);
  }
};

Detached send_page(Line &line, int &pages) {
  co_await Sent{{}, line};
  ++pages;
}

int main() {
  Line line;
  int pages = 0;
  send_page(line, pages);
  line.confirmed();
  check(pages == 1);
}
