// A leader looks up a follower's progress, sends it entries, and updates the progress on reply.
// A change of membership erases that follower while the call is on the wire.
#include "tide.h"
#include <map>

struct Progress {
  long matched = 0;
  int failures = 0;
};
class Followers {
  std::map<int, Progress> by_id;

public:
  void add(int id) { by_id.try_emplace(id); }
  Progress *find(int id) {
    auto it = by_id.find(id);
    return it == by_id.end() ? nullptr : &it->second;
  }
  void keep_below(int limit) {
    std::erase_if(by_id, [limit](auto &e) { return e.first >= limit; }); // expect: unstable-borrow
  }
};

tide::eventual<long> append_entries(long from) {
  co_await tide::pause(3);
  co_return from + 10;
}

class Leader {
  Followers followers;

public:
  Leader() {
    for (int id : {1, 2, 3})
      followers.add(id);
  }
  tide::eventual<> replicate(int id) {
    Progress *progress = followers.find(id); // expect: unstable-borrow
    if (!progress)
      co_return;
    long reached = co_await append_entries(progress->matched);
#if !BUG
    progress = followers.find(id);
    if (!progress)
      co_return;
#endif
    progress->matched = reached; // expect: unstable-borrow
  }
  tide::eventual<> shrink_to(int size) {
    co_await tide::pause();
    followers.keep_below(size + 1);
  }
};

int main() {
  Leader leader;
  auto sending = leader.replicate(3);
  auto changing = leader.shrink_to(2);
  tide::finish(std::move(sending));
}
