// The object is deleted while its member coroutine waits.
#include "reactor.h"
using namespace rx;

struct Link {
  std::string peer = text();
  Fire serve(Reactor &r) {
    co_await r.tick();
    read(peer);
  }
};
int main() {
  Reactor r;
  Link *link = new Link;
  link->serve(r); // expect: dangling-argument
#if !BUG
  r.spin();
#endif
  delete link;
  r.spin();
}
