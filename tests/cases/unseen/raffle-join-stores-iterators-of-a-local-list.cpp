// A join awaitable stores two iterators, where it used to own the tasks.
// A factory builds it from a local vector and returns it to be awaited.
#include "mini_coro.h"

class JoinAll {
#if BUG
  std::vector<Task<int>>::iterator first, last;
#else
  std::vector<Task<int>> tasks;
  std::vector<Task<int>>::iterator first = tasks.begin(), last = tasks.end();
#endif

public:
#if BUG
  explicit JoinAll(std::vector<Task<int>> &&all)
      : first(all.begin()), last(all.end()) {}
#else
  explicit JoinAll(std::vector<Task<int>> &&all) : tasks(std::move(all)) {}
#endif

  Task<int> sum() {
    int total = 0;
    for (auto at = first; at != last; ++at)
      total += co_await *at;
    co_return total;
  }
};

Task<int> draw(int ticket) {
  co_await yield();
  co_return ticket;
}

JoinAll draw_all(int count) {
  std::vector<Task<int>> draws;
  for (int i = 1; i <= count; ++i)
    draws.push_back(draw(i));
  return JoinAll(std::move(draws));
}

Task<int> raffle() { co_return co_await draw_all(3).sum(); }

int main() { check(sync_wait(raffle()) == 6); }
