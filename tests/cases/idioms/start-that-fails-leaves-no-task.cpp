// A function that says no has most likely started nothing.
#include "kit.h"
using namespace kit;
Handles loop;
struct Server {
  bool can_bind = false;
  int accepted = 0;
  Detached accept() { co_await Turn(loop); ++accepted; }
  bool start() {
    if (!can_bind)
      return false;
    accept();
    return true;
  }
};
void retries(std::unique_ptr<Server> &kept) {
  auto server = std::make_unique<Server>();
  if (!server->start())
    return;
  kept = std::move(server);
}
void forgets(bool &failed) {
  Server server;
  if (!server.start()) // expect: dangling-argument
    failed = true;
}
