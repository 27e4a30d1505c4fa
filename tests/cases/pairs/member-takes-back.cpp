// The destructor that takes the borrow back is a member's, in a base class.
#include "reactor.h"
using namespace rx;

struct Hub {
  std::string *topic = nullptr;
};
struct Subscription {
  Hub &hub;
#if !BUG
  ~Subscription() { hub.topic = nullptr; }
#endif
};
struct Client {
  Subscription subscription;
};
struct Reader : Client {
  explicit Reader(Hub &hub) : Client{{hub}} {}
};
Job<> listen(Reactor &r, Hub &hub) {
  std::string topic = text();
  Reader reader(hub);
  hub.topic = &topic; // expect: escaping-borrow
  co_await r.tick();
}
int main() {
  Reactor r;
  Hub hub;
  r.finish(listen(r, hub));
  if (hub.topic)
    read(*hub.topic);
}
