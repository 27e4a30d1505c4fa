// A sync spawns a child that lists keys into one of the sync's members.
// It loses its lease and ends early, and the child writes into freed memory.
#include "mini_coro.h"
#include <memory>
#include <set>

using Keys = std::set<std::string>;

#if BUG
Task<> list_keys(std::string shelf, Keys *out) {
#else
Task<> list_keys(std::string shelf, std::shared_ptr<Keys> out) {
#endif
  co_await yield();
  co_await yield();
  out->insert(shelf + "/first");
}

class ShelfSync {
  std::string shelf;
#if BUG
  Keys keys;
  Keys *results() { return &keys; }
#else
  std::shared_ptr<Keys> keys = std::make_shared<Keys>();
  std::shared_ptr<Keys> results() { return keys; }
#endif

public:
  explicit ShelfSync(std::string name) : shelf(std::move(name)) {}

  Task<bool> run(const bool &lease_held) {
    spawn(list_keys(shelf, results()));
    while (results()->empty()) {
      co_await yield();
      if (!lease_held)
        co_return false;
    }
    co_return true;
  }
};

Task<bool> supervise(const bool &lease_held) {
  auto sync = std::make_unique<ShelfSync>("atlas");
  co_return co_await sync->run(lease_held);
}

int main() {
  bool lease_held = true;
  auto outcome = start(supervise(lease_held));
  lease_held = false;
  check(!sync_wait(std::move(outcome)));
}
