// Retention walks the reels and rewrites each index dated in the future.
// A new reel is rolled during one rewrite, which moves the whole list.
#include "tide.h"

struct Reel {
  int date;
  tide::eventual<> rewrite_index(int now) {
    co_await tide::pause(2);
    date = now;
  }
};

class ReelSet {
  std::vector<std::shared_ptr<Reel>> items;

public:
  auto begin() { return items.begin(); }
  auto end() { return items.end(); }
  void add(int date) { items.push_back(std::make_shared<Reel>(Reel{date})); }
};

struct Recorder {
  ReelSet reels;

  tide::eventual<> roll(int date) {
    co_await tide::pause();
    reels.add(date);
  }

  tide::eventual<int> repair_dates(int now) {
    int repaired = 0;
#if BUG
    for (const auto &reel : reels) {
      if (reel->date <= now)
        continue;
#else
    std::vector<std::shared_ptr<Reel>> wrong;
    for (const auto &reel : reels)
      if (reel->date > now)
        wrong.push_back(reel);
    for (const auto &reel : wrong) {
#endif
      co_await reel->rewrite_index(now);
      ++repaired;
    }
    co_return repaired;
  }
};

int main() {
  Recorder recorder;
  recorder.reels.add(900);
  recorder.reels.add(901);
  auto repair = recorder.repair_dates(100);
  auto rolled = recorder.roll(100);
  insist(tide::finish(std::move(repair)) == 2);
}
