// Detaching a shard finds it, waits for its groups to stop and erases it by iterator.
// A second detach of the same shard has erased that entry during the wait.
#include "tide.h"
#include <unordered_map>

struct Shard {
  int groups = 2;
  tide::eventual<> stop_groups() {
    co_await tide::pause();
    groups = 0;
  }
};

class Coordinator {
public:
  void attach(int id) { shards_.emplace(id, std::make_shared<Shard>()); }
  void on_ownership_lost(int id) {
    gate_.in_background([this, id] { return detach(id); });
  }
  tide::eventual<> stop() { return gate_.shut(); }
  size_t attached() const { return shards_.size(); }

private:
  tide::eventual<> detach(int id) {
    auto it = shards_.find(id);
    if (it == shards_.end())
      co_return;
    std::shared_ptr<Shard> shard = it->second;
    co_await shard->stop_groups();
#if BUG
    shards_.erase(it);
#else
    shards_.erase(id);
#endif
  }

  std::unordered_map<int, std::shared_ptr<Shard>> shards_;
  tide::turnstile gate_;
};

int main() {
  Coordinator coordinator;
  coordinator.attach(4);
  coordinator.attach(5);
  coordinator.on_ownership_lost(4);
  coordinator.on_ownership_lost(4);
  tide::finish(coordinator.stop());
  insist(coordinator.attached() == 1);
}
