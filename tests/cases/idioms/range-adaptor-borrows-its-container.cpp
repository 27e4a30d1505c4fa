// An iterator of an adapted container is one into that container.
#include "loom.h"
#include <map>
#include <ranges>
loom::event_queue io;
struct Uploads {
  std::map<int, int> sizes;
  loom::stray poll() {
    for (int size : sizes | std::views::values) { // expect: unstable-borrow
      insist(size);
      co_await loom::move_to{io};
    }
  }
  loom::stray poll_copy() {
    auto copy = sizes;
    for (int size : copy | std::views::values) {
      insist(size);
      co_await loom::move_to{io};
    }
  }
  void start() {
    poll();
    poll_copy();
  }
};
void cancel_later(Uploads &uploads) {
  io.submit([&uploads] { uploads.sizes.erase(1); });
}
