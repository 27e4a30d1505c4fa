// What follows a wrapped task comes after it, and does not touch the elements of the other turns.
#include "kit.h"
using namespace kit;
Handles loop;
struct Client {
  std::unique_ptr<std::string> stream = std::make_unique<std::string>();
  Lazy connect() {
    std::string &open = *stream;
    co_await Turn(loop);
    touch(open);
  }
  Lazy reconnect() {
    co_await Turn(loop);
    stream = std::make_unique<std::string>();
  }
};
template <class Next> Detached then(Lazy first, Next next) {
  co_await first;
  next();
}
template <class Next> void start(Lazy first, Next next) { then(std::move(first), next); }
void connect_one(Client &one) {
  start(one.connect(), [&one] { launch(loop, one.reconnect()); });
  loop.run();
}
void connect_all(std::vector<Client> &clients) {
  for (Client &each : clients)
    then(rewrap(each.connect()), [&each] { launch(loop, each.reconnect()); });
  loop.run();
}
