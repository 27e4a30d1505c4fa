// A store's read takes its options by reference, with a default. A decorator counts the call and
// returns the inner future, so the default dies while the read still consults it between tries.
#include "tide.h"

struct ReadOptions {
  int tries = 3;
  std::string consistency = "quorum";
};

struct Store {
  virtual tide::eventual<int> read(int key, const ReadOptions &options = {}) = 0;
  virtual ~Store() = default;
};

class RemoteStore final : public Store {
  int outages = 1;
  tide::eventual<bool> reach() {
    co_await tide::pause();
    co_return outages-- <= 0;
  }

public:
  tide::eventual<int> read(int key, const ReadOptions &options) override {
    for (int i = 0; i < options.tries; ++i) // expect: dangling-argument
      if (co_await reach())
        co_return key + weigh(options.consistency); // expect: dangling-argument
    co_return -1;
  }
};

class TracedStore {
  std::unique_ptr<Store> inner;
  int reads = 0;

public:
  explicit TracedStore(std::unique_ptr<Store> s) : inner(std::move(s)) {}
  tide::eventual<int> read(int key) {
    ++reads;
#if BUG
    return inner->read(key); // expect: dangling-argument
#else
    co_return co_await inner->read(key);
#endif
  }
};

int main() {
  TracedStore store(std::make_unique<RemoteStore>());
  insist(tide::finish(store.read(7)) > 0);
}
