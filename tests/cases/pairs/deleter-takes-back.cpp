// A smart pointer's deleter serves as a scope guard.
#include "reactor.h"
using namespace rx;

struct Hub {
  std::string *topic = nullptr;
  int readers = 0;

  Job<> listen(Reactor &r) {
    std::string name = text();
    auto leave = [](Hub *hub) {
      --hub->readers;
#if !BUG
      hub->topic = nullptr;
#endif
    };
    std::unique_ptr<Hub, decltype(leave)> guard(this, leave);
    topic = &name; // expect: escaping-borrow
    co_await r.tick();
  }
};
int main() {
  Reactor r;
  Hub hub;
  r.finish(hub.listen(r));
  if (hub.topic)
    read(*hub.topic);
}
