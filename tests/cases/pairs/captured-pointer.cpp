// Even a pointer to a living object is read through the closure.
#include "reactor.h"
using namespace rx;

struct Meter {
  std::string unit = text();
  Job<> sample(Reactor &r) {
#if BUG
    return [self = this](Reactor &r) -> Job<> { // expect: dangling-capture
      co_await r.tick();
      read(self->unit);
    }(r);
#else
    return [](Meter *self, Reactor &r) -> Job<> {
      co_await r.tick();
      read(self->unit);
    }(this, r);
#endif
  }
};
int main() {
  Reactor r;
  Meter meter;
  r.finish(meter.sample(r));
}
