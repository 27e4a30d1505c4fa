// A station starts two operations and then waits for both. Starting the second
// throws, so nobody waits for the first, and its station is destroyed under it.
#include "tide.h"
#include <stdexcept>

class Station {
  std::vector<int> pressure{0, 0};
  bool spare_fitted;

  tide::eventual<int> prime(int pump) {
    co_await tide::pause(3);
    co_return pressure[pump] += 5;
  }
  tide::eventual<int> start_main() { return prime(0); }
  tide::eventual<int> start_spare() {
    if (!spare_fitted)
      throw std::runtime_error("no spare pump");
    return prime(1);
  }
  tide::eventual<int> try_spare() { co_return co_await start_spare(); }

public:
  explicit Station(bool spare) : spare_fitted(spare) {}

  tide::eventual<> start() {
    std::vector<tide::eventual<int>> both;
    both.push_back(start_main());
#if BUG
    both.push_back(start_spare());
#else
    both.push_back(try_spare());
#endif
    co_await tide::gather(std::move(both));
  }
};

tide::eventual<bool> commission(bool spare) {
  Station station(spare);
  try {
    co_await station.start();
  } catch (const std::runtime_error &) {
    co_return false;
  }
  co_return true;
}

int main() {
  insist(tide::finish(commission(true)));
  insist(!tide::finish(commission(false)));
}
