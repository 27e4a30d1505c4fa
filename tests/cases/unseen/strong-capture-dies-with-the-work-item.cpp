// A pool work item captures a strong pointer to its window and is a coroutine.
// The pool releases the item once it returns, at its first suspension.
#include "loom.h"
#include <memory>

class WorkItem {
  struct Base {
    virtual void invoke() = 0;
    virtual ~Base() = default;
  };
  template <typename F> struct Impl : Base {
    F body;
    explicit Impl(F f) : body(std::move(f)) {}
    void invoke() override { body(); }
  };
  std::shared_ptr<Base> impl;

public:
  template <typename F>
  WorkItem(F f) : impl(std::make_shared<Impl<F>>(std::move(f))) {}
  void run() const { impl->invoke(); }
};

struct Pool {
  loom::event_queue queue;
  void run_async(WorkItem item) {
    queue.submit([item] { item.run(); });
  }
};

struct Easel : std::enable_shared_from_this<Easel> {
  loom::event_queue timer;
  int frames = 0;

  void start_painting(Pool &pool) {
#if BUG
    pool.run_async([strong = shared_from_this()]() -> loom::stray {
      for (int i = 0; i < 3; ++i) {
        co_await loom::move_to{strong->timer};
        ++strong->frames;
      }
    });
#else
    pool.run_async([captured = shared_from_this()]() -> loom::stray {
      auto strong = captured;
      for (int i = 0; i < 3; ++i) {
        co_await loom::move_to{strong->timer};
        ++strong->frames;
      }
    });
#endif
  }
};

int main() {
  Pool pool;
  auto easel = std::make_shared<Easel>();
  easel->start_painting(pool);
  pool.queue.pump();
  easel->timer.pump();
  insist(easel->frames == 3);
}
