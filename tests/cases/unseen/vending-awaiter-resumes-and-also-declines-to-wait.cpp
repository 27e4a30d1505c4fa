// When the item is in stock, the awaiter runs its completion, which resumes.
// It then returns false, which resumes the finished coroutine a second time.
#include "mini_coro.h"

struct Machine {
  int stock = 1;
  std::vector<std::coroutine_handle<>> queue;

  bool take() { return stock > 0 && stock--; }
};

struct Dispense {
  Machine &machine;
  bool served = false;

  void complete(std::coroutine_handle<> h) {
    served = true;
    h.resume();
  }
  bool await_ready() { return false; }
  bool await_suspend(std::coroutine_handle<> h) {
    if (machine.take()) {
#if BUG
      complete(h);
#else
      served = true;
#endif
      return false;
    }
    machine.queue.push_back(h);
    return true;
  }
  bool await_resume() { return served; }
};

Detached buy(Machine &machine, int &snacks) {
  if (co_await Dispense{machine})
    ++snacks;
}

int main() {
  Machine machine;
  int snacks = 0;
  buy(machine, snacks);
  check(snacks == 1);
}
