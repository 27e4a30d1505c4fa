// A std::function stands for every closure of its signature, but each has its own captures.
#include "loom.h"
#include <vector>
loom::event_queue io;
loom::lazy<> each(std::function<loom::lazy<>(int)> step) { co_await step(1); }
loom::lazy<> collects() {
  std::vector<int> seen;
  co_await each([&seen](int n) -> loom::lazy<> {
    co_await loom::move_to{io};
    seen.push_back(n);
  });
}
loom::lazy<> reads() {
  std::vector<int> limits{1, 2};
  int &first = limits[0];
  co_await each([&limits](int n) -> loom::lazy<> {
    co_await loom::move_to{io};
    insist(limits[1] > n);
  });
  insist(first == 1);
}
loom::lazy<> grows() {
  std::vector<int> queue{1, 2};
  int &first = queue[0]; // expect: unstable-borrow
  co_await each([&queue](int n) -> loom::lazy<> {
    co_await loom::move_to{io};
    queue.push_back(n);
  });
  insist(first == 1); // expect: unstable-borrow
}
