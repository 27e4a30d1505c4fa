// All open bidders are expired through a helper that walks the live list.
// Expiring one bidder takes it off that list before the helper advances.
#include "tide.h"
#include <list>

template <typename R, typename F>
tide::eventual<> for_each_in_turn(R &range, F action) {
  for (auto &item : range)
    co_await action(item);
}

struct Bidder {
  int id;
  std::string name;
};

class Auction {
  std::list<Bidder> open;

  tide::eventual<> expire(int id) {
    co_await tide::pause();
    open.remove_if([id](const Bidder &b) { return b.id == id; });
  }

public:
  void join(int id) { open.push_back({id, long_word()}); }
  bool quiet() const { return open.empty(); }

  tide::eventual<> expire_all() {
#if BUG
    co_await for_each_in_turn(open,
                              [this](const Bidder &b) { return expire(b.id); });
#else
    std::vector<int> ids;
    for (const Bidder &b : open)
      ids.push_back(b.id);
    co_await for_each_in_turn(ids, [this](int id) { return expire(id); });
#endif
  }
};

int main() {
  Auction auction;
  auction.join(1);
  auction.join(2);
  tide::finish(auction.expire_all());
  insist(auction.quiet());
}
