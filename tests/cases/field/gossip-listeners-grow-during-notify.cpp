// A gossiper awaits each of its listeners in turn. A service that starts meanwhile subscribes,
// and the vector moves under the loop.
#include "tide.h"

struct Listener {
  virtual tide::eventual<> node_joined(int node) = 0;
  virtual ~Listener() = default;
};
struct HintSender final : Listener {
  int last = 0;
  tide::eventual<> node_joined(int node) override {
    co_await tide::pause(2);
    last = node;
  }
};

template <typename T> class Subscribers {
  std::vector<std::shared_ptr<T>> all;

public:
  void add(std::shared_ptr<T> one) { all.push_back(std::move(one)); } // expect: unstable-borrow
  const auto &items() const { return all; }
};

class Gossiper {
  Subscribers<Listener> subscribers;

public:
  void subscribe(std::shared_ptr<Listener> l) { subscribers.add(std::move(l)); }
  tide::eventual<> announce(int node) {
#if BUG
    const auto &targets = subscribers.items();
#else
    const auto targets = subscribers.items();
#endif
    for (const auto &target : targets)    // expect: unstable-borrow
      co_await target->node_joined(node); // expect: unstable-borrow
  }
};

tide::eventual<> start_service(Gossiper &gossiper) {
  co_await tide::pause();
  gossiper.subscribe(std::make_shared<HintSender>());
}

int main() {
  Gossiper gossiper;
  gossiper.subscribe(std::make_shared<HintSender>());
  gossiper.subscribe(std::make_shared<HintSender>());
  auto announcing = gossiper.announce(4);
  auto starting = start_service(gossiper);
  tide::finish(std::move(announcing));
}
