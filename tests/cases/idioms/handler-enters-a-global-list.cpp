// A coroutine that lists itself, and walks through the list, expects others.
#include "kit.h"
#include <set>
using namespace kit;
Handles loop;
struct Client {
  int sent = 0;
};
std::set<Client *> walked, copied;
Lazy walks(Client &own) {
  walked.insert(&own);
  for (Client *each : walked) // expect: unstable-borrow
    co_await Turn(loop);
  walked.erase(&own);
}
Lazy copies(Client &own) {
  copied.insert(&own);
  for (Client *each : std::set(copied))
    co_await Turn(loop);
  copied.erase(&own);
}
