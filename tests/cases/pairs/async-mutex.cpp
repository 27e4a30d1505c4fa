// Two jobs that take turns cannot disturb each other.
#include "reactor.h"
using namespace rx;

struct Log {
  Turnstile gate;
  std::string buffer = text();
  Job<> flush(Reactor &r) {
    co_await gate.enter();
    const char *pending = buffer.c_str(); // expect: unstable-borrow
    co_await r.tick();
    read(pending);
    gate.unlock();
  }
  Job<> append() {
#if !BUG
    co_await gate.enter();
#endif
    buffer += text() + text();
#if !BUG
    gate.unlock();
#endif
    co_return;
  }
};
int main() {
  Reactor r;
  Log log;
  r.launch(log.flush(r));
  r.launch(log.append());
  r.spin();
}
