// Awaiting a future gives a reference into its frame. A summary binds that to a
// const reference, and the temporary future frees the frame at the semicolon.
#include "mini_coro.h"
#include <map>

struct Forecast {
  std::string outlook;
  std::vector<int> highs;
};

class WeatherDesk {
  std::map<std::string, int> base{{"coast", 14}, {"ridge", 6}};

public:
  Future<Forecast> fetch(std::string region) {
    co_await yield();
    int first = base.at(region);
    co_return Forecast{make_text(), {first, first + 2, first + 1}};
  }
};

int warmest(const Forecast &forecast) {
  int top = forecast.highs.front();
  for (int high : forecast.highs)
    top = high > top ? high : top;
  return top;
}

Future<int> summarise(WeatherDesk &desk, std::vector<std::string> regions) {
  int total = 0;
  for (const std::string &region : regions) {
#if BUG
    auto const &forecast = co_await desk.fetch(region);
#else
    Forecast forecast = co_await desk.fetch(region);
#endif
    total += warmest(forecast);
  }
  co_return total;
}

int main() {
  WeatherDesk desk;
  check(sync_wait(summarise(desk, {"coast", "ridge"})) == 24);
}
