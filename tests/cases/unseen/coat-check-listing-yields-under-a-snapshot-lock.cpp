// A listing holds a lock that keeps snapshots away, and yields as it copies.
// Writers do not take that lock, and one erases the entry under the cursor.
#include "tide.h"
#include <map>

class CoatCheck {
  std::map<int, std::string> coats;
  tide::turnstile snapshots;

public:
  void put(int tag) { coats[tag] = long_word(); }

  tide::eventual<> apply_return(int tag) {
    co_await tide::pause();
    coats.erase(tag);
  }

  tide::eventual<std::vector<std::string>> list() {
    auto reading = snapshots.try_enter();
    std::vector<std::string> copy;
    auto at = coats.begin();
    while (at != coats.end()) {
#if BUG
      co_await tide::pause(2);
      copy.push_back(at->second);
      ++at;
#else
      copy.push_back(at->second);
      int last = at->first;
      co_await tide::pause(2);
      at = coats.upper_bound(last);
#endif
    }
    co_return copy;
  }
};

int main() {
  CoatCheck room;
  room.put(1);
  room.put(2);
  auto listed = room.list();
  auto returned = room.apply_return(1);
  insist(tide::finish(std::move(listed)).size() == 2);
}
