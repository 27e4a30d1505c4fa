// A listing holds a gate that keeps backups out, but not ordinary removals.
// It yields between entries, and the entry it stands on is erased meanwhile.
#include "tide.h"
#include <map>

class Lockers {
  std::map<int, std::string> renters;
  tide::turnstile backup_gate;

public:
  void rent(int number, std::string name) { renters[number] = std::move(name); }

  tide::eventual<> vacate(int number) {
    auto pass = backup_gate.try_enter();
    co_await tide::pause();
    renters.erase(number);
  }

  tide::eventual<std::vector<std::string>> list() {
    auto pass = backup_gate.try_enter();
    std::vector<std::string> names;
    auto it = renters.begin();
    while (it != renters.end()) {
      names.push_back(it->second);
      ++it;
      if (names.size() % 2 == 0 && it != renters.end()) {
#if BUG
        co_await tide::pause(2);
#else
        int next = it->first;
        co_await tide::pause(2);
        it = renters.lower_bound(next);
#endif
      }
    }
    co_return names;
  }
};

int main() {
  Lockers lockers;
  for (int number = 1; number <= 5; ++number)
    lockers.rent(number, long_word());
  auto listing = lockers.list();
  auto leaving = lockers.vacate(3);
  insist(tide::finish(std::move(listing)).size() == 4);
}
