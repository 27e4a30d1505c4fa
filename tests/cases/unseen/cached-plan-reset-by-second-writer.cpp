// A writer runs a cached plan through a member pointer and keeps no reference of its own.
// After an eviction, a second write resets the member while the plan is still running.
#include "tide.h"
#include <string>

struct Plan {
  std::string target = long_word('t');
  tide::eventual<size_t> execute(int row) {
    co_await tide::pause(3);
    co_return target.size() + row;
  }
};

struct Prepared {
  std::shared_ptr<Plan> plan = std::make_shared<Plan>();
};

struct PlanCache {
  std::shared_ptr<Prepared> entry;
  std::weak_ptr<Prepared> prepare() {
    if (!entry)
      entry = std::make_shared<Prepared>();
    return entry;
  }
  void evict() { entry.reset(); }
};

class TraceWriter {
public:
  explicit TraceWriter(PlanCache &cache) : cache_(cache) {}

  tide::eventual<size_t> write(int row) {
    co_await refresh();
#if BUG
    co_return co_await plan_->execute(row);
#else
    auto pinned = plan_;
    co_return co_await pinned->execute(row);
#endif
  }

private:
  tide::eventual<> refresh() {
    if (!prepared_.expired())
      co_return;
    plan_ = nullptr;
    prepared_ = cache_.prepare();
    plan_ = prepared_.lock()->plan;
  }

  PlanCache &cache_;
  std::weak_ptr<Prepared> prepared_;
  std::shared_ptr<Plan> plan_;
};

int main() {
  PlanCache cache;
  TraceWriter writer(cache);
  auto first = writer.write(1);
  cache.evict();
  auto second = writer.write(2);
  insist(tide::finish(std::move(first)) + 1 == tide::finish(std::move(second)));
}
