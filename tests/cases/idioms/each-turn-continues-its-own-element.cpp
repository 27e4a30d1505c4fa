// What follows the task of one turn does not touch the elements of the other turns.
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
void connect_all(std::vector<Client> &clients) {
  for (Client &each : clients)
    then(each.connect(), [&each] { launch(loop, each.reconnect()); });
  loop.run();
}
