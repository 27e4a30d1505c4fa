// A report checks the revision of the network at the top of its inner callback.
// By then the yielding loop has already read through its stale iterator.
#include "tide.h"
#include <list>
#include <map>

struct Network {
  std::map<std::string, std::list<int>> stops;
  int revision = 0;
  tide::eventual<> withdraw(std::string line) {
    co_await tide::pause();
    stops.erase(line);
    ++revision;
  }
};

struct Changed {};

template <typename Range, typename F>
tide::eventual<> gently_for_each(const Range &range, F visit) {
  for (auto it = range.begin(); it != range.end(); ++it) {
    visit(*it);
    co_await tide::pause(2);
  }
}

tide::eventual<int> count_closed(const Network &network, int closed_stop) {
  const int revision = network.revision;
  auto check_stable = [&] {
    if (network.revision != revision)
      throw Changed{};
  };
  int hits = 0;
  try {
    for (auto line = network.stops.begin(); line != network.stops.end();
         ++line) {
      const auto &stops = line->second;
#if BUG
      co_await gently_for_each(stops, [&](int stop) {
        check_stable();
        hits += stop == closed_stop;
      });
#else
      for (auto stop = stops.begin(); stop != stops.end(); ++stop) {
        hits += *stop == closed_stop;
        co_await tide::pause(2);
        check_stable();
      }
#endif
      check_stable();
    }
  } catch (const Changed &) {
    hits = -1;
  }
  co_return hits;
}

int main() {
  Network network;
  network.stops["blue"] = {1, 2, 3};
  auto report = count_closed(network, 2);
  auto change = network.withdraw("blue");
  insist(tide::finish(std::move(report)) == -1);
}
