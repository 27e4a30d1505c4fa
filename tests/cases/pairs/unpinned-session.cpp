// Nothing owns the session once its starter returns.
#include "reactor.h"
using namespace rx;

struct Session : std::enable_shared_from_this<Session> {
  std::string peer = text();
  Fire serve(Reactor &r) {
#if !BUG
    auto self = shared_from_this();
#endif
    co_await r.tick();
    read(peer);
  }
};
void accept(Reactor &r) {
  std::make_shared<Session>()->serve(r); // expect: dangling-argument
}
int main() {
  Reactor r;
  accept(r);
  r.spin();
}
