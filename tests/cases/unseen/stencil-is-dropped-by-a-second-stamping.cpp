// A helper prints through a stencil that it shares with a cache. After an
// eviction a second call drops the last owner while the first is inside it.
#include "tide.h"

struct Stencil {
  std::string pattern = long_word();
  bool evicted = false;
  tide::eventual<int> print(int copies) {
    co_await tide::pause(4);
    co_return copies *weigh(pattern);
  }
};

struct StencilCache {
  std::shared_ptr<Stencil> entry;
  tide::eventual<std::shared_ptr<Stencil>> prepare() {
    if (!entry)
      entry = std::make_shared<Stencil>();
    co_return entry;
  }
  void evict() {
    entry->evicted = true;
    entry.reset();
  }
};

class Stamper {
  StencilCache &cache;
  std::shared_ptr<Stencil> stencil;

  tide::eventual<> refresh() {
    if (stencil && !stencil->evicted)
      co_return;
    stencil = nullptr;
    stencil = co_await cache.prepare();
  }

public:
  explicit Stamper(StencilCache &cache) : cache(cache) {}
  tide::eventual<int> stamp(int copies) {
    co_await refresh();
#if BUG
    co_return co_await stencil->print(copies);
#else
    auto pinned = stencil;
    co_return co_await pinned->print(copies);
#endif
  }
};

int main() {
  StencilCache cache;
  Stamper stamper(cache);
  auto first = stamper.stamp(1);
  cache.evict();
  auto second = stamper.stamp(2);
  insist(tide::finish(std::move(first)) * 2 == second.take());
}
