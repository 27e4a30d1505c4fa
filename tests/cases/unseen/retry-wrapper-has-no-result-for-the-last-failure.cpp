// A generic retry helper returns from inside its loop, and forgets the case in
// which every attempt fails. It flows off the end, and no result is ever set.
#include "tide.h"

struct Reading {
  bool valid = false;
  int grams = 0;
};

struct Scale {
  int wobbles;
  tide::eventual<Reading> read() {
    co_await tide::pause();
    if (wobbles-- > 0)
      co_return Reading{};
    co_return Reading{true, 250};
  }
};

template <typename F>
auto with_retries(int attempts, F attempt) -> decltype(attempt()) {
  for (int round = 1; round <= attempts; ++round) {
    auto result = co_await attempt();
    if (result.valid)
      co_return result;
    co_await tide::pause(round);
  }
#if !BUG
  co_return {};
#endif
}

tide::eventual<int> price(Scale &scale) {
  Reading reading = co_await with_retries(3, [&] { return scale.read(); });
  co_return reading.valid ? reading.grams * 2 : -1;
}

int main() {
  Scale steady{1};
  insist(tide::finish(price(steady)) == 500);
  Scale shaky{10};
  insist(tide::finish(price(shaky)) == -1);
}
