// The closure lives long enough, and what it refers to does not.
#include "reactor.h"
using namespace rx;

template <class F> Job<> keep(F body) { co_await body(); }
void begin(Reactor &r) {
  std::string note = text();
#if BUG
  r.launch(keep([&]() -> Job<> { // expect: dangling-capture
#else
  r.launch(keep([&r, note]() -> Job<> {
#endif
    co_await r.tick();
    read(note);
  }));
}
int main() {
  Reactor r;
  begin(r);
  r.spin();
}
