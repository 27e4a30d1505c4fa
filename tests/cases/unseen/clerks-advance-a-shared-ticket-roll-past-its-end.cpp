// Several tasks advance one iterator of a generator, one step each.
// The last ones resume a generator that has already finished.
#include "mini_coro.h"

Generator<int> ticket_roll(int count) {
  for (int number = 1; number <= count; ++number)
    co_yield number;
}

class Counter {
  Generator<int> roll;
  Generator<int>::Iterator position;

public:
  std::vector<int> called;

  explicit Counter(int tickets)
      : roll(ticket_roll(tickets)), position(roll.begin()) {}

  Task<> serve() {
    co_await yield();
#if BUG
    if (position != roll.end())
      called.push_back(*position);
    ++position;
#else
    if (position == roll.end())
      co_return;
    called.push_back(*position);
    ++position;
#endif
  }
};

int main() {
  Counter counter(3);
  std::vector<Task<>> clerks;
  for (int i = 0; i < 5; ++i)
    clerks.push_back(counter.serve());
  sync_wait(when_all(std::move(clerks)));
  check(counter.called.size() == 3);
}
