// A loop visits every element, so whichever one another task erases may be its present one.
#include "loom.h"
#include <map>
loom::event_queue io;
struct Store {
  std::map<int, int> files, logs;
  loom::lazy<int> scan() {
    int sum = 0;
    for (const auto &entry : files) { // expect: unstable-borrow
      sum += entry.second;
      co_await loom::move_to{io};
    }
    co_return sum;
  }
  // What goes on to clear the container has stopped the other tasks.
  loom::lazy<> close() {
    for (auto at = logs.begin(); at != logs.end(); ++at)
      co_await loom::move_to{io};
    logs.clear();
  }
  void remove(int key) {
    files.erase(key);
    logs.erase(key);
  }
};
loom::lazy<> on_query(Store &store) { co_await store.scan(); }
loom::lazy<> on_stop(Store &store) { co_await store.close(); }
loom::lazy<> on_compact(Store &store) {
  co_await loom::move_to{io};
  store.remove(1);
}

// One task does the one thing after the other.
struct Batch {
  std::map<int, int> rows;
  loom::lazy<> send() {
    for (auto at = rows.begin(); at != rows.end(); ++at)
      co_await loom::move_to{io};
  }
  void drop(int key) { rows.erase(key); }
};
loom::lazy<> flush(Batch &batch) {
  co_await batch.send();
  batch.drop(1);
}
