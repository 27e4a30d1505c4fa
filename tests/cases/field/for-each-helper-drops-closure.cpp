// A helper starts a function on each item and returns a future for all of them. It takes the
// function by value and is no coroutine, so a coroutine lambda loses its captures on return.
#include "tide.h"

template <typename F> tide::eventual<std::vector<int>> map_concurrently(int count, F f) {
  std::vector<tide::eventual<int>> running;
  for (int n = 0; n < count; ++n)
    running.push_back(f(n)); // expect: dangling-capture
#if BUG
  return tide::gather(std::move(running));
#else
  co_return co_await tide::gather(std::move(running));
#endif
}

class Repair {
  std::string keyspace = long_word('k');

  auto scan(int shards) {
    return map_concurrently(shards, [name = keyspace](int shard) -> tide::eventual<int> { // expect: dangling-capture
      co_await tide::pause(shard + 1);
      co_return shard + weigh(name); // expect: dangling-capture
    });
  }

public:
  tide::eventual<int> checksum(int shards) {
    auto sums = co_await scan(shards);
    int total = 0;
    for (int sum : sums)
      total += sum;
    co_return total;
  }
};

int main() {
  Repair repair;
  auto total = tide::finish(repair.checksum(3));
  insist(total > 0);
}
