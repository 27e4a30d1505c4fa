// A queued call stores its functor in a slot and frees the slot after the call.
// The functor is a coroutine lambda, which has only reached its first query.
#include "mini_coro.h"
#include <memory>

struct Slot {
  virtual void call() = 0;
  virtual ~Slot() = default;
};

template <typename F> struct FunctorSlot : Slot {
  F functor;
  explicit FunctorSlot(F f) : functor(std::move(f)) {}
  void call() override { functor(); }
};

std::vector<std::unique_ptr<Slot>> posted;

template <typename F> void invoke_later(F f) {
  posted.push_back(std::make_unique<FunctorSlot<F>>(std::move(f)));
}

void deliver() {
  for (auto &slot : std::exchange(posted, {}))
    slot->call();
}

Future<int> count_rows() {
  co_await yield();
  co_return 3;
}

struct Suite {
  int rows = 0;

  Future<> count(int extra) { rows = co_await count_rows() + extra; }
  void run(int extra) {
#if BUG
    invoke_later([this, extra]() -> Future<> {
      int found = co_await count_rows();
      rows = found + extra;
    });
#else
    invoke_later([this, extra] { return count(extra); });
#endif
  }
};

int main() {
  Suite suite;
  suite.run(1);
  deliver();
  run_all();
  check(suite.rows == 4);
}
