// Awaiting a future gives a reference into the future, and a scan keeps that reference.
// The future is a temporary, so the rows are freed at the end of the statement.
#include "mini_coro.h"
#include <map>

struct Page {
  std::vector<std::pair<int, std::string>> rows;
  bool more = false;
};

class Snapshot {
public:
  void set(int key, std::string value) { data_[key] = std::move(value); }

  Future<Page> read_from(int first, size_t limit) {
    co_await yield();
    Page page;
    auto it = data_.lower_bound(first);
    for (; it != data_.end() && page.rows.size() < limit; ++it)
      page.rows.push_back(*it);
    page.more = it != data_.end();
    co_return page;
  }

private:
  std::map<int, std::string> data_;
};

static Future<size_t> total_bytes(Snapshot *snapshot) {
  size_t bytes = 0;
  int next = 0;
  while (true) {
#if BUG
    const auto &page = co_await snapshot->read_from(next, 2);
#else
    Page page = co_await snapshot->read_from(next, 2);
#endif
    for (const auto &[key, value] : page.rows) {
      bytes += value.size();
      next = key + 1;
    }
    if (!page.more)
      co_return bytes;
  }
}

int main() {
  Snapshot snapshot;
  for (int key = 0; key < 5; ++key)
    snapshot.set(key, make_text());
  check(sync_wait(total_bytes(&snapshot)) == 5 * 64);
}
