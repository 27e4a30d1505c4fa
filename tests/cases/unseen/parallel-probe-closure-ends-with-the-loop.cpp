// A parallel loop takes its body by value, starts every call and returns a joined future.
// The body is a coroutine lambda, and its closure ends when the loop function returns.
#include "tide.h"
#include <set>

static tide::eventual<> join_all(std::vector<tide::eventual<>> started) {
  for (auto &one : started)
    co_await std::move(one);
}

template <typename It, typename F> tide::eventual<> start_each(It first, It last, F body) {
  std::vector<tide::eventual<>> started;
  for (; first != last; ++first)
    started.push_back(body(*first));
  return join_all(std::move(started));
}

template <typename Range, typename F> tide::eventual<> for_each_parallel(Range &range, F &&body) {
  return start_each(range.begin(), range.end(), std::forward<F>(body));
}

class Rollout {
public:
  tide::eventual<bool> all_ready(std::vector<int> replicas) {
    std::set<int> ready;
#if BUG
    co_await for_each_parallel(replicas, [this, &ready](int replica) -> tide::eventual<> {
      if (co_await probe(replica))
        ready.insert(replica);
    });
#else
    co_await for_each_parallel(replicas, [&](int replica) { return record(replica, ready); });
#endif
    co_return ready.size() == replicas.size();
  }

private:
  tide::eventual<bool> probe(int replica) {
    co_await tide::pause(replica);
    co_return true;
  }
#if !BUG
  tide::eventual<> record(int replica, std::set<int> &ready) {
    if (co_await probe(replica))
      ready.insert(replica);
  }
#endif
};

int main() {
  Rollout rollout;
  insist(tide::finish(rollout.all_ready({1, 2, 3})));
}
