// One overrider runs its work at once and another queues it. No call does both.
#include "loom.h"
struct Direct final : loom::executor {
  void submit(std::function<void()> work) override { work(); }
};
struct Either final : loom::executor {
  loom::event_queue queue;
  bool inside = false;
  void submit(std::function<void()> work) override {
    if (inside)
      work();
    else
      queue.submit(std::move(work));
  }
};
loom::lazy<> hop(loom::executor &to) { co_await loom::move_to{to}; }
