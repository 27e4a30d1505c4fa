// No callback runs between two yields, unless the consumer gives way.
#include "loom.h"
#include "mini_coro.h"
#include <vector>
loom::event_queue io;
struct Recipes {
  std::vector<int> all;
  Generator<int> find() {
    for (int each : all)
      co_yield each;
  }
  int sum() {
    int total = 0;
    auto found = find();
    for (int each : found)
      total += each;
    return total;
  }
};
void add_later(Recipes &recipes) {
  io.submit([&recipes] { recipes.all.push_back(1); });
}
