// A decorator adds a tenant's prefix to the key and returns the inner store's task directly.
// The prefixed key is gone before the lazy task, which takes a view of it, has started.
#include "loom.h"
#include <memory>

loom::event_queue io;
struct Store {
  virtual loom::lazy<int> get(std::string_view key) = 0;
  virtual ~Store() = default;
};
struct Redis final : Store {
  loom::lazy<int> get(std::string_view key) override {
    co_await loom::move_to{io};
    co_return weigh(key); // expect: dangling-argument
  }
};

class TenantStore final : public Store {
  std::unique_ptr<Store> inner;
  std::string tenant;
  std::string qualify(std::string_view key) const { return tenant + ":" + std::string(key); }

public:
  TenantStore(std::unique_ptr<Store> s, std::string t) : inner(std::move(s)), tenant(std::move(t)) {}
  loom::lazy<int> get(std::string_view key) override {
#if BUG
    return inner->get(qualify(key)); // expect: dangling-argument
#else
    co_return co_await inner->get(qualify(key));
#endif
  }
};

loom::lazy<> load_profile(Store &store, int &out) { out = co_await store.get("profile"); }

int main() {
  TenantStore store(std::make_unique<Redis>(), long_word('t'));
  int out = 0;
  loom::launch(io, load_profile(store, out));
  io.pump();
  insist(out > 0);
}
