// One way out forgets to take the observer off the list.
#include "reactor.h"
using namespace rx;

struct Bus {
  std::vector<std::string *> inboxes;
  void subscribe(std::string *inbox) { inboxes.push_back(inbox); }
  void unsubscribe(std::string *inbox) { std::erase(inboxes, inbox); }
};
struct Subscription {
  Bus &bus;
  std::string *inbox;
  ~Subscription() { bus.unsubscribe(inbox); }
};
Fire listen(Reactor &r, Bus &bus) {
  std::string inbox;
  bus.subscribe(&inbox); // expect: escaping-borrow
#if !BUG
  Subscription until_the_end{bus, &inbox};
#endif
  co_await r.tick();
  if (inbox.empty())
    co_return;
  bus.unsubscribe(&inbox);
}
int main() {
  Reactor r;
  Bus bus;
  listen(r, bus);
  r.spin();
  for (std::string *inbox : bus.inboxes)
    *inbox = text();
}
