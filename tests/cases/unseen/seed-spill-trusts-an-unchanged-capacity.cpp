// A spill loop keeps its cursor unless the capacity grew while it waited.
// A reset empties the index without growing it, so the cursor is stale.
#include "tide.h"
#include <unordered_map>

class SeedIndex {
  std::unordered_map<int, std::string> seeds;

  tide::eventual<> write_out(std::string name) {
    co_await tide::pause(2);
    written += weigh(name);
  }

public:
  int written = 0;

  void add(int id) { seeds.emplace(id, long_word()); }

  tide::eventual<> spill() {
    auto cursor = seeds.begin();
    while (cursor != seeds.end()) {
      auto node = seeds.extract(cursor++);
      [[maybe_unused]] auto before = seeds.bucket_count();
      co_await write_out(std::move(node.mapped()));
#if BUG
      if (before < seeds.bucket_count())
        cursor = seeds.begin();
#else
      cursor = seeds.begin();
#endif
    }
  }

  tide::eventual<> reset() {
    co_await tide::pause();
    seeds.clear();
  }
};

int main() {
  SeedIndex index;
  for (int id = 0; id < 4; ++id)
    index.add(id);
  auto spilled = index.spill();
  auto emptied = index.reset();
  tide::finish(std::move(spilled));
  insist(index.written > 0);
}
