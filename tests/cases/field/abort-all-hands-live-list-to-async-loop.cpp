// Aborting every transaction passes the live list to an asynchronous loop helper.
// Each abort unlinks its own element, which the helper's iterator still points at.
#include "mini_coro.h"
#include <algorithm>
#include <iterator>
#include <list>

template <typename Iterator, typename F> Task<> each_in_turn(Iterator first, Iterator last, F action) {
  for (; first != last; ++first)
    co_await action(*first);
}
template <typename Range, typename F> Task<> each_in_turn(Range &range, F action) {
  return each_in_turn(range.begin(), range.end(), std::move(action));
}

struct Transaction {
  int id;
  std::string owner;
};

class Coordinator {
public:
  void begin(int id) { open_.push_back({id, make_text()}); }
  bool idle() const { return open_.empty(); }
  int markers_written = 0;

  Task<> abort_all() {
#if BUG
    co_await each_in_turn(open_, [this](const Transaction &t) { return abort(t.id); }); // expect: unstable-borrow
#else
    std::vector<int> ids;
    std::transform(open_.begin(), open_.end(), std::back_inserter(ids),
                   [](const Transaction &t) { return t.id; });
    co_await each_in_turn(ids, [this](int id) { return abort(id); });
#endif
  }

private:
  Task<> abort(int id) {
    co_await yield();
    ++markers_written;
    open_.remove_if([id](const Transaction &t) { return t.id == id; });
  }

  std::list<Transaction> open_;
};

int main() {
  Coordinator coordinator;
  for (int id : {11, 12, 13})
    coordinator.begin(id);
  sync_wait(coordinator.abort_all());
  check(coordinator.idle() && coordinator.markers_written == 3);
}
