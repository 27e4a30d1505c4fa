// A sweep renews every lease in a map and waits for the store each time.
// A client releases the current lease during the wait, under the loop's iterator.
#include "tide.h"
#include <map>
#include <string>

struct Store {
  int writes = 0;
  tide::eventual<> touch(std::string key) {
    co_await tide::pause(2);
    writes += !key.empty();
  }
};

class LeaseTable {
public:
  explicit LeaseTable(Store &store) : store_(store) {}
  void grant(int id, std::string key) { leases_[id] = std::move(key); }
  void release(int id) { leases_.erase(id); }

  tide::eventual<> renew_all() {
#if BUG
    for (const auto &[id, key] : leases_) {
      co_await store_.touch(key);
      last_renewed = id;
    }
#else
    for (auto it = leases_.begin(); it != leases_.end();) {
      int id = it->first;
      co_await store_.touch(it->second);
      last_renewed = id;
      it = leases_.upper_bound(id);
    }
#endif
  }

  int last_renewed = 0;

private:
  Store &store_;
  std::map<int, std::string> leases_;
};

int main() {
  Store store;
  LeaseTable table(store);
  table.grant(1, "leader");
  table.grant(2, "backup");
  auto sweep = table.renew_all();
  tide::soon([&table] { table.release(1); });
  tide::finish(std::move(sweep));
  insist(store.writes == 2 && table.last_renewed == 2);
}
