// One of two lambdas given to a join only raises a flag, and has no co_return.
// It is a plain function that runs off its end without making a task.
#include "mini_coro.h"

struct Signal {
  bool fired = false;

  Task<> wait() {
    while (!fired)
      co_await yield();
  }
};

Task<int> race() {
  Signal pistol;
  int laps = 0;

  auto runner = [&]() -> Task<> {
    co_await pistol.wait();
    ++laps;
  };
  auto starter = [&]() -> Task<> {
    pistol.fired = true;
#if !BUG
    co_return;
#endif
  };

  std::vector<Task<>> both;
  both.push_back(runner());
  both.push_back(starter());
  co_await when_all(std::move(both));
  co_return laps;
}

int main() {
  int laps = sync_wait(race());
  check(laps == 1);
  check(sync_wait(race()) == laps);
}
