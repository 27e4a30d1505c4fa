// A status report binds a reference to the result of an awaited future.
// The result lives in the future, which ends with the statement.
#include "mini_coro.h"

struct Berth {
  int number;
  std::string vessel;
};

class Harbour {
  int berths = 2;

public:
  Future<std::vector<Berth>> survey() {
    std::vector<Berth> all;
    for (int i = 0; i < berths; ++i) {
      co_await yield();
      all.push_back({i, make_text()});
    }
    co_return all;
  }
};

int render(const std::vector<Berth> &berths) {
  int width = 0;
  for (const Berth &berth : berths)
    width += consume(berth.vessel);
  return width;
}

Future<int> status(Harbour &harbour) {
#if BUG
  const auto &berths = co_await harbour.survey();
#else
  const auto berths = co_await harbour.survey();
#endif
  co_return render(berths);
}

int main() {
  Harbour harbour;
  check(sync_wait(status(harbour)) == 2 * consume(make_text()));
}
