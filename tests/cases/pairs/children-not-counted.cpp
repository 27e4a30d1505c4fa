// The parent leaves before the children that fill its buffer are done.
#include "reactor.h"
using namespace rx;

Fire fill(Reactor &r, std::string &into, Countdown &done) {
  co_await r.tick();
  co_await r.tick();
  into += text();
  done.arrive();
}
Fire gather(Reactor &r) {
  std::string all;
  Countdown done{2};
  fill(r, all, done); // expect: escaping-borrow
#if BUG
  co_await r.tick();
#else
  fill(r, all, done);
  co_await done;
#endif
}
int main() {
  Reactor r;
  gather(r);
  r.spin();
}
