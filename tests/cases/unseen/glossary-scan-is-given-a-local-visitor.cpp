// A store scans its entries with a start key and a visitor, both by reference.
// The caller is no coroutine, and returns while the scan waits for a page.
#include "tide.h"
#include <functional>
#include <map>

using Visitor = std::function<void(const std::string &)>;

struct Store {
  std::map<int, std::string> entries;

  tide::eventual<> scan(int from, Visitor &visit) {
    co_await tide::pause();
    for (auto at = entries.lower_bound(from); at != entries.end(); ++at)
      visit(at->second);
  }
};

tide::eventual<> maybe_scan(Store &store, bool exists, int from,
                            Visitor &visit) {
  if (!exists)
    return tide::pause();
  return store.scan(from, visit);
}

tide::eventual<> list_terms(Store &store, int &bytes) {
  Visitor add = [&bytes](const std::string &term) { bytes += weigh(term); };
#if BUG
  return maybe_scan(store, true, 0, add);
#else
  co_await maybe_scan(store, true, 0, add);
#endif
}

int main() {
  Store store;
  store.entries[1] = long_word();
  int bytes = 0;
  tide::finish(list_terms(store, bytes));
  insist(bytes == weigh(long_word()));
}
