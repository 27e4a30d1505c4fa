// A table is changed under a lock, but for the callback that first loads it.
#include "loom.h"
#include <map>
struct Permit {
  ~Permit();
};
struct Table {
  std::map<int, int> locked, unlocked;
  loom::executor &loop;
  loom::lazy<Permit> lock();
  loom::lazy<> update() {
    Permit permit = co_await lock();
    int &first = locked[0];
    int &second = unlocked[0]; // expect: unstable-borrow
    co_await loom::move_to{loop};
    ++first;
    ++second;
  }
  loom::lazy<> remove() {
    Permit permit = co_await lock();
    locked.erase(0);
  }
  void start() {
    loop.submit([this] {
      locked.erase(1);
      unlocked.erase(1);
    });
    loom::launch(loop, update());
  }
};
