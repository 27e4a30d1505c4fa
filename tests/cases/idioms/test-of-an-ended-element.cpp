// Safe: a test of one turn's element says nothing of the next turn's.
#include "loom.h"
#include <memory>
#include <vector>
loom::event_queue io;
struct Cursor {
  std::unique_ptr<int> block;
};
loom::lazy<> merge(int groups) {
  for (int group = 0; group < groups; ++group) {
    std::vector<Cursor> cursors(2);
    Cursor *winner = nullptr;
    for (Cursor &each : cursors)
      if (each.block)
        winner = &each;
    if (winner)
      ++*winner->block;
    co_await loom::move_to{io};
  }
}
