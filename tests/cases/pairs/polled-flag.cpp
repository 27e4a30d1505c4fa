// Polling joins the child, and one tick does not.
#include "reactor.h"
using namespace rx;

Fire work(Reactor &r, const std::string &input, bool &finished) {
  co_await r.tick();
  co_await r.tick();
  read(input);
  finished = true;
}
Fire run(Reactor &r) {
  std::string input = text();
  bool finished = false;
  work(r, input, finished); // expect: escaping-borrow
#if !BUG
  while (!finished)
#endif
    co_await r.tick();
}
int main() {
  Reactor r;
  run(r);
  r.spin();
}
