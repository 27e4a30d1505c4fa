// A service starts one watcher for each line, and they borrow a local board.
// An early return on a bad line skips the wait for those already started.
#include "tide.h"

struct Board {
  std::vector<std::string> rows;

  void post(std::string row) { rows.push_back(std::move(row)); }
};

tide::eventual<> watch(Board &board, int line) {
  co_await tide::pause(line);
  board.post(long_word());
}

tide::eventual<bool> monitor(std::vector<int> lines) {
  Board board;
  std::vector<tide::eventual<>> watchers;
  bool ok = true;
  co_await tide::pause();
  for (int line : lines) {
    if (line <= 0) {
#if BUG
      co_return false;
#else
      ok = false;
      break;
#endif
    }
    watchers.push_back(watch(board, line));
  }
  for (auto &watcher : watchers)
    co_await std::move(watcher);
  co_return ok;
}

int main() {
  insist(tide::finish(monitor({1, 2})));
  insist(!tide::finish(monitor({1, 2, 0})));
}
