// A replica applies log entries with std::visit. The overloads became coroutines and the visitor
// returns their task, but the loop still discards it, so no entry is applied.
#define LOOM_MUST_USE
#include "loom.h"
#include <map>
#include <variant>
#include <vector>

struct Put {
  int key, value;
};
struct Remove {
  int key;
};
using Entry = std::variant<Put, Remove>;

class Replica {
  loom::executor &disk;
  std::map<int, int> rows;

  loom::lazy<> apply(Put put) {
    co_await loom::move_to{disk};
    rows[put.key] = put.value;
  }
  loom::lazy<> apply(Remove remove) {
    co_await loom::move_to{disk};
    rows.erase(remove.key);
  }

public:
  explicit Replica(loom::executor &e) : disk(e) {}
  std::size_t size() const { return rows.size(); }
  loom::lazy<> replay(std::vector<Entry> log) {
    co_await loom::move_to{disk};
    for (const Entry &entry : log) {
      auto visitor = [this](auto operation) { return apply(operation); };
#if BUG
      std::visit(visitor, entry); // expect: unawaited-task
#else
      co_await std::visit(visitor, entry);
#endif
    }
  }
};

int main() {
  loom::event_queue loop;
  Replica replica(loop);
  loom::launch(loop, replica.replay({Put{1, 10}, Put{2, 20}, Remove{1}}));
  loop.pump();
  insist(replica.size() == 1);
}
