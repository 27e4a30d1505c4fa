// Two coroutines of an object that keeps itself alive share its queue.
#include "reactor.h"
using namespace rx;

struct Peer : std::enable_shared_from_this<Peer> {
#if BUG
  std::vector<std::string> outbox{text()};
#else
  std::deque<std::string> outbox{text()};
#endif
  void begin(Reactor &r) {
    writer(r);
    reader();
  }
  Fire writer(Reactor &r) {
    auto self = shared_from_this();
    const std::string &message = outbox.front(); // expect: unstable-borrow
    co_await r.tick();
    read(message);
  }
  Fire reader() {
    auto self = shared_from_this();
    outbox.push_back(text());
    co_return;
  }
};
int main() {
  Reactor r;
  std::make_shared<Peer>()->begin(r);
  r.spin();
}
