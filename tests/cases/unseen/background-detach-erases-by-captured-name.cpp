// A detach runs in the background as a coroutine lambda with a copied name.
// The copy is in the closure, which is gone when the lambda resumes.
#include "tide.h"
#include <map>

struct Aquarium {
  bool draining = false;
  tide::eventual<> drain() {
    draining = true;
    co_await tide::pause(2);
  }
};

class Keeper {
  std::map<std::string, std::shared_ptr<Aquarium>> tanks;
  tide::turnstile gate;

  tide::eventual<> do_detach(std::string name) {
    auto found = tanks.find(name);
    if (found == tanks.end())
      co_return;
    auto tank = found->second;
    co_await tank->drain();
    tanks.erase(name);
  }

public:
  void attach(std::string name) {
    tanks.emplace(std::move(name), std::make_shared<Aquarium>());
  }

  void detach(const std::string &name) {
#if BUG
    gate.in_background([this, label{name}]() -> tide::eventual<> {
      auto found = tanks.find(label);
      if (found == tanks.end())
        co_return;
      auto tank = found->second;
      co_await tank->drain();
      tanks.erase(label);
    });
#else
    gate.in_background([this, name] { return do_detach(name); });
#endif
  }
  tide::eventual<> stop() { return gate.shut(); }
  bool empty() const { return tanks.empty(); }
};

int main() {
  Keeper keeper;
  keeper.attach(long_word());
  keeper.detach(long_word());
  tide::finish(keeper.stop());
  insist(keeper.empty());
}
