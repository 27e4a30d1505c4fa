// A cache client builds a prefixed key for each id and starts all the lookups together.
// Each lookup holds only a view of its key, which is gone before the batch runs.
#include "mini_coro.h"
#include <map>

class CacheClient {
public:
  explicit CacheClient(std::string prefix) : prefix_(std::move(prefix)) {}

  void put(int id, int value) { remote_[qualify(id)] = value; }

  Task<std::vector<int>> get_many(std::vector<int> ids) {
    std::vector<int> values(ids.size(), -1);
    std::vector<Task<>> lookups;
#if BUG
    for (size_t i = 0; i < ids.size(); ++i) {
      std::string key = qualify(ids[i]);
      lookups.push_back(lookup(key, values[i])); // expect: dangling-argument
    }
#else
    std::vector<std::string> keys;
    for (int id : ids)
      keys.push_back(qualify(id));
    for (size_t i = 0; i < ids.size(); ++i)
      lookups.push_back(lookup(keys[i], values[i]));
#endif
    co_await when_all(std::move(lookups));
    co_return values;
  }

private:
  std::string qualify(int id) const { return prefix_ + ":" + std::to_string(id); }

  Task<> lookup(std::string_view key, int &out) {
    co_await yield();
    auto found = remote_.find(key);
    if (found != remote_.end())
      out = found->second;
  }

  std::string prefix_;
  std::map<std::string, int, std::less<>> remote_;
};

int main() {
  CacheClient cache("production:eu-west:user-profile");
  cache.put(1, 10);
  cache.put(3, 30);
  std::vector<int> values = sync_wait(cache.get_many({1, 2, 3}));
  check(values == std::vector<int>{10, -1, 30});
}
