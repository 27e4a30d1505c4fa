// One turn of a loop deletes its element, and another has put its own away.
#include "loom.h"
#include <vector>
loom::event_queue io;
struct Item {
  int count = 0;
  loom::lazy<> destroy() {
    co_await loom::move_to{io};
    delete this;
  }
};
struct Bag {
  Item *last = nullptr;
  loom::lazy<> add(const std::vector<Item *> &items) {
    for (Item *item : items) {
      if (last)
        ++last->count;
      if (item->count)
        last = item;
      else
        co_await item->destroy();
    }
  }
};
loom::lazy<> destroy_all(const std::vector<Item *> &items, int &total) {
  for (Item *item : items) { // expect: escaping-borrow
    co_await item->destroy();
    total += item->count;
  }
}
