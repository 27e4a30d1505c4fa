// A default argument is a temporary of the call.
#include "reactor.h"
using namespace rx;

Job<> greet(Reactor &r, const std::string &name = text()) {
  co_await r.tick();
  read(name);
}
Job<> run(Reactor &r) {
#if BUG
  Job<> pending = greet(r); // expect: dangling-argument
  co_await pending;
#else
  co_await greet(r);
#endif
}
int main() {
  Reactor r;
  r.finish(run(r));
}
